version: 2
project_name: twentyq

builds:
  - main: ./cmd/twentyq
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    # The v makes it the version that "go install" of the same tag reports.
    ldflags: ["-s -w -X twentyq/internal/store.version=v{{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    wrap_in_directory: true
    files: [LICENSE, README.md, CITATION.cff, docs/*, examples/*]

checksum:
  name_template: checksums.txt

release:
  draft: true
