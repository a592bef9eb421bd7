version: "2"
linters:
  default: standard
  enable: [bodyclose, depguard, errorlint, gocritic, misspell, nilerr, revive, unconvert, unparam, usestdlibvars]
  exclusions:
    presets: [std-error-handling]
  settings:
    depguard:
      rules:
        computation:
          files: ["**/pipeline/*/*.go", "!$test"]
          deny:
            - {pkg: os$, desc: "the packages below pipeline are plain computation and open no file"}
            - {pkg: wordburst/source/, desc: "computation knows no particular source"}
            - {pkg: wordburst/sink, desc: "computation knows no sink"}
            - {pkg: wordburst/pipeline$, desc: "the pipeline joins the stages, not the reverse"}
        pipeline:
          files: ["**/pipeline/*.go", "!$test"]
          deny:
            - {pkg: wordburst/source/, desc: "only cmd/wordburst names every source"}
            - {pkg: wordburst/sink, desc: "sinks take the pipeline's results"}
        sources:
          files: ["**/source/**", "!$test"]
          deny:
            - {pkg: wordburst/pipeline, desc: "sources know nothing of words or gaps"}
            - {pkg: wordburst/sink, desc: "sources know no sink"}
        shipped:
          files: ["!$test", "!**/*test/*.go", "!**/scripts/**"]
          deny:
            - {pkg: github.com/twmb/franz-go/pkg/kfake, desc: "the test broker stays out of the binary"}
formatters:
  enable: [gofmt]
