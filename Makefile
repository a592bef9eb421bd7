export CGO_ENABLED = 0
# Property tests draw the same cases each time. 0 draws new ones.
export RAPID_SEED ?= 1

OPTICKS := $(shell go env GOROOT)/src/testdata/Isaac.Newton-Opticks.txt
PLATFORMS := linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64
VERSION := $(shell git describe --tags --always --dirty 2>/dev/null || echo unknown)
FUZZTIME := 10m
PEERS := .cache/peers
PYTHON_ENV := .cache/python

.PHONY: build demo demo-live test test-all python-package test-python test-s3 test-kafka test-kafka-all soak-kafka lint lint-python cross generate profile bench race fuzz dist

build:
	go build -trimpath -ldflags "-X main.release=$(VERSION)" -o bin/wordburst ./cmd/wordburst

demo: build
	bin/wordburst analyze --format table "$(OPTICKS)"

# LISTEN is the dashboard's port.
LISTEN ?= 8080
demo-live: build
	go run ./scripts/demo -listen $(LISTEN) bin/wordburst

test:
	go test -short ./...
	go test -short -tags purego ./internal/ascii ./internal/seek ./pipeline/fit ./pipeline/recur ./pipeline/token
	GODEBUG=cpu.avx512bw=off go test ./internal/seek

# This adds the long crash runs, and those on the real corpora.
test-all:
	go test -timeout 40m ./...

# These run on SeaweedFS, and need micromamba to install it.
test-s3:
	scripts/s3/server.sh run go test -count 1 ./internal/objects

# This tests the package as it is installed, and needs Python 3.15. Without Java 25 or R, their tests skip.
test-python: python-package
	$(PYTHON_ENV)/bin/pytest -q python/tests

python-package: $(PYTHON_ENV)/ready
	$(PYTHON_ENV)/bin/pip install -q --force-reinstall --no-deps ./python

$(PYTHON_ENV)/ready: python/pyproject.toml
	python3 -m venv $(PYTHON_ENV)
	$(PYTHON_ENV)/bin/pip install -q --no-compile --group python/pyproject.toml:dev
	touch $@

# These run on three nodes of Apache Kafka, and need Java 25 and Maven. KAFKA_VERSION picks another.
ON_KAFKA := scripts/kafka/cluster.sh run 3
KAFKA_TESTS := -count 1 -p 1 -parallel 4 -timeout 1h -skip TestScripts \
	./internal/broker ./internal/source/kafka ./internal/sink/kafka ./internal/live/group ./internal/live/ledger ./pipeline/run ./cmd/wordburst
test-kafka:
	$(ON_KAFKA) go test -short $(KAFKA_TESTS)

# This adds the real corpora, and kills members 30 times.
test-kafka-all:
	$(ON_KAFKA) go test $(KAFKA_TESTS)

SOAK ?= 1h
soak-kafka:
	WORDBURST_SOAK=$(SOAK) $(ON_KAFKA) go test -count 1 -timeout 0 -v -run TestSoak ./cmd/wordburst

race:
	CGO_ENABLED=1 GORACE=atexit_sleep_ms=0 go test -race -timeout 2h ./...

fuzz:
	git grep -Eo '^func Fuzz\w+' | sed 's|/[^/]*:func | |' | while read -r package target; do \
		go test ./$$package -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 1s || exit; done

lint:
	golangci-lint run ./...
	go vet ./...
	cd scripts/asm && golangci-lint run ./... && go vet ./...

# The other Python files are older than these checks.
CHECKED_PYTHON := scripts/bench/answers.py scripts/bench/cluster.py scripts/bench/manyfiles.py scripts/bench/objects.py scripts/bench/rows.py scripts/oracle/fate.py
CHECKED_PYTHON += scripts/bench/frames.py scripts/bench/packaged.py scripts/bench/posts.py scripts/bench/vocabulary.py python/hatch_build.py python/src
lint-python: $(PYTHON_ENV)/ready
	go run ./scripts/pygen python/src/wordburst
	$(PYTHON_ENV)/bin/ruff check $(CHECKED_PYTHON) python/tests
	$(PYTHON_ENV)/bin/ruff format --check $(CHECKED_PYTHON) python/tests
	$(PYTHON_ENV)/bin/mypy $(CHECKED_PYTHON)

cross:
	for p in $(PLATFORMS); do GOOS=$${p%/*} GOARCH=$${p#*/} go build -trimpath -o /dev/null ./cmd/wordburst || exit; done

dist: $(PYTHON_ENV)/ready
	PYTHON=$(PYTHON_ENV)/bin/python scripts/dist.sh $(VERSION) $(PLATFORMS)

generate:
	go generate ./...

# The compiler optimises for this profile. Renew it after changing a hot path.
profile:
	go test -trimpath -pgo=off ./cmd/wordburst -run '^$$' -bench Profile -benchtime 20x -o .cache/profiled -cpuprofile .cache/cpu.prof
	go tool pprof -proto .cache/profiled .cache/cpu.prof >cmd/wordburst/default.pgo

# SUITES picks some, as in: make bench SUITES="text archives"
bench: build python-package $(PEERS)/bin/python
	$(PEERS)/bin/python scripts/bench/main.py $(SUITES)

$(PEERS)/bin/python:
	micromamba create -y -q -p $(abspath $(PEERS)) -c conda-forge python=3.15 pip time zstd xz bzip2
	$(PEERS)/bin/pip install -q duckdb polars yake==0.7.3
