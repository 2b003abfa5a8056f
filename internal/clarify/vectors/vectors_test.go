package vectors

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
)

func TestUnitsAreCopies(t *testing.T) {
	given := [][]float64{{0, -2}, {3, 4}}
	units, err := Units(given)
	// The cosine of (0, −1) and (0.6, 0.8) is −0.8.
	if err != nil || math.Abs(SquaredDistance(units[0], units[1])-2*1.8) > 1e-12 || given[0][1] != -2 {
		t.Errorf("%v gives %v, %v", given, units, err)
	}
}

// cost is the sum of squares about the clusters' means, found from the pairs.
func cost(points [][]float64, clusters [][]int) (sum float64) {
	for _, cluster := range clusters {
		for i, a := range cluster {
			for _, b := range cluster[:i] {
				sum += SquaredDistance(points[a], points[b]) / float64(len(cluster))
			}
		}
	}
	return sum
}

// leastCost tries every way to put the points into k clusters.
func leastCost(points [][]float64, k int) float64 {
	least := math.Inf(1)
	for code := range int(math.Pow(float64(k), float64(len(points)))) {
		clusters := make([][]int, k)
		for i := range points {
			clusters[code%k] = append(clusters[code%k], i)
			code /= k
		}
		least = min(least, cost(points, clusters))
	}
	return least
}

func TestKMeansNearlyAlwaysFindsTheBestClusters(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	missed := 0
	for range 100 {
		points, k := make([][]float64, 7), 1+random.IntN(3)
		for i := range points {
			points[i] = []float64{random.NormFloat64(), random.NormFloat64()}
		}
		clusters := KMeans(points, k, random)
		if all := slices.Sorted(slices.Values(slices.Concat(clusters...))); len(clusters) != k || !slices.Equal(all, []int{0, 1, 2, 3, 4, 5, 6}) {
			t.Fatalf("%v are not %d clusters of all points", clusters, k)
		}
		if cost(points, clusters) > leastCost(points, k)+1e-9 {
			missed++
		}
	}
	if missed > 5 {
		t.Errorf("missed the best clusters %d times in 100", missed)
	}
}

func TestKMeansKeepsEqualPointsTogether(t *testing.T) {
	clusters := KMeans([][]float64{{1}, {5}, {1}, {5}}, 3, rand.New(rand.NewPCG(1, 2)))
	if slices.SortFunc(clusters, slices.Compare); !reflect.DeepEqual(clusters, [][]int{{0, 2}, {1, 3}}) {
		t.Errorf("got %v", clusters)
	}
}
