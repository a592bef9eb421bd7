#!/usr/bin/env bash
# dist.sh VERSION OS/ARCH...: writes an archive and a Python wheel for each platform, and their checksums, to dist/.
set -euo pipefail
version=$1
shift
export CGO_ENABLED=0

# licences prints the licence files of Go and of every module in the binary.
licences() {
  {
    echo "Go $(go env GOROOT)"
    go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}}@{{.Version}} {{.Dir}}{{end}}{{end}}' ./cmd/wordburst | sort -u
  } | while read -r name folder; do
    depth=$([ "$name" = Go ] && echo 1 || echo 3)
    found=$(find "$folder" -maxdepth "$depth" -type f \( -iname 'licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' -o -name ftl.txt \) ! -name '*.go' | sort)
    [ -n "$found" ] || { echo "no licence found for $name" >&2; exit 1; }
    while read -r file; do
      printf '\n===== %s: %s =====\n\n' "$name" "${file#"$folder"/}"
      cat "$file"
    done <<<"$found"
  done
}

rm -rf dist
for platform in "$@"; do
  export GOOS=${platform%/*} GOARCH=${platform#*/}
  name=wordburst-$version-$GOOS-$GOARCH
  mkdir -p "dist/$name"
  go build -trimpath -ldflags "-s -w -X main.release=$version" -o "dist/$name/" ./cmd/wordburst
  licences >"dist/$name/THIRD-PARTY-LICENSES.txt"
  WORDBURST_RELEASE=$PWD/dist/$name "${PYTHON:-python3}" -m pip wheel -q --no-deps -w dist ./python
  cp -R README.md LICENSE CITATION.cff CHANGELOG.md docs configs "dist/$name"
  rm "dist/$name"/configs/*.go
  if [ "$GOOS" = windows ]; then
    (cd dist && zip -qr "$name.zip" "$name")
  else
    tar -C dist -czf "dist/$name.tar.gz" "$name"
  fi
  rm -r "dist/$name"
done
cd dist && shasum -a 256 wordburst-* >SHA256SUMS
