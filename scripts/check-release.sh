#!/usr/bin/env bash
# Shows that the last commit can be released: a binary from a built archive, and
# one installed from a clone, each run the built-in study in an empty folder.
# Needs git, go and goreleaser. With --all it builds every platform's archive,
# and otherwise only this machine's.
set -euo pipefail

fail() {
	echo "check-release: $*" >&2
	exit 1
}

[[ $# == 0 || $* == --all ]] || fail "usage: check-release.sh [--all]"
repository=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
os=$(go env GOHOSTOS) arch=$(go env GOHOSTARCH)

# runs_study BINARY runs it without the environment, and with an empty home.
runs_study() {
	local folder
	folder=$(mktemp -d "$work/empty.XXXXXX")
	(cd "$folder" && env -i HOME="$folder" "$1" run -o out >/dev/null)
	[[ -s $folder/out/report.html && -s $folder/out/figures/figure1.pdf ]] || fail "$1 wrote no report or figure"
	version=$("$1" --version)
	version=${version##* }
	grep -qF "$version" "$folder/out/runs/optimal/run.json" || fail "run.json doesn't record the version $version"
	echo "ok: ${1#"$work"/}, version $version"
}

git -c advice.detachedHead=false clone -q "file://$repository" "$work/clone"
cd "$work/clone"

# GoReleaser reads the project's owner from the remote, and refuses a file URL.
# A snapshot never contacts it.
git remote set-url origin https://example.invalid/twentyq/twentyq.git
goreleaser check
config=.goreleaser.yaml
if [[ $# == 0 ]]; then
	config=$work/host.yaml
	sed "s/goos: \[.*/goos: [$os]/; s/goarch: \[.*/goarch: [$arch]/" .goreleaser.yaml >"$config"
fi
goreleaser release --snapshot --clean --config "$config"

mkdir "$work/archive"
tar -xzf dist/twentyq_*_"${os}_$arch".tar.gz -C "$work/archive" --strip-components 1
for file in LICENSE README.md CITATION.cff docs/tutorial.md docs/report.png docs/reference/commands.md examples/designs/pictures/study.yaml; do
	[[ -s $work/archive/$file ]] || fail "the archive lacks $file"
done
runs_study "$work/archive/twentyq"
[[ $version == *SNAPSHOT* ]] || fail "the linker didn't set the version, which is $version"

CGO_ENABLED=0 GOBIN=$work/installed go install -trimpath ./cmd/twentyq
runs_study "$work/installed/twentyq"
