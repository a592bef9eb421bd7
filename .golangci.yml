version: "2"
linters:
  default: standard
  enable: [bodyclose, depguard, errorlint, gocritic, misspell, nilerr, revive, unconvert, unparam, usestdlibvars]
  exclusions:
    presets: [std-error-handling]
  settings:
    depguard:
      rules:
        # The layers, from the bottom: sources, computation, pipeline, sinks, long runs, the front, the command.
        sources:
          files: ["**/source/**", "!**/source/input/**", "!$test"]
          deny:
            - {pkg: wordburst/pipeline, desc: "sources know nothing of words or gaps"}
            - {pkg: wordburst/internal/pipeline, desc: "sources know nothing of words or gaps"}
        computation:
          files: ["**/pipeline/*/*.go", "!**/pipeline/run/**", "!$test"]
          deny:
            - {pkg: os$, desc: "the packages below pipeline are plain computation and open no file"}
            - {pkg: wordburst/pipeline$, desc: "the pipeline joins the stages, not the reverse"}
        below-sinks:
          files: ["**/source/**", "**/pipeline/**", "!**/source/input/**", "!**/pipeline/run/**", "!$test"]
          deny:
            - {pkg: wordburst/sink, desc: "sinks take the pipeline's results"}
            - {pkg: wordburst/internal/sink, desc: "sinks take the pipeline's results"}
        pipeline:
          files: ["**/pipeline/**", "!**/pipeline/run/**", "!$test"]
          deny:
            - {pkg: wordburst/source/, desc: "the pipeline knows no particular source"}
            - {pkg: wordburst/internal/source/, desc: "the pipeline knows no particular source"}
        below-long-runs:
          files: ["**/source/**", "**/pipeline/**", "**/sink/**", "!**/source/input/**", "!**/pipeline/run/**", "!**/sink/output/**", "!$test"]
          deny:
            - {pkg: wordburst/internal/job, desc: "long runs are built of sources, the pipeline and sinks"}
            - {pkg: wordburst/internal/live, desc: "long runs are built of sources, the pipeline and sinks"}
            - {pkg: wordburst/internal/publish, desc: "long runs are built of sources, the pipeline and sinks"}
            - {pkg: wordburst/internal/topics, desc: "only the front turns a user's names into topics"}
        below-the-front:
          files: ["!**/pipeline/run/**", "!**/cmd/**", "!**/scripts/**", "!**/*test/*.go", "!$test"]
          deny:
            - {pkg: wordburst/pipeline/run, desc: "only the command and scripts are above the library's front"}
            - {pkg: wordburst/source/input, desc: "only run opens what a user names"}
            - {pkg: wordburst/sink/output, desc: "only run opens what a user names"}
        command:
          files: ["**/cmd/**", "!$test"]
          deny:
            - {pkg: wordburst/internal/broker, desc: "the command turns flags into a request, and prints"}
            - {pkg: wordburst/internal/job, desc: "the command turns flags into a request, and prints"}
            - {pkg: wordburst/internal/live, desc: "the command turns flags into a request, and prints"}
            - {pkg: wordburst/source/input, desc: "the command turns flags into a request, and prints"}
        shipped:
          files: ["!$test", "!**/*test/*.go", "!**/scripts/**"]
          deny:
            - {pkg: github.com/twmb/franz-go/pkg/kfake, desc: "the test broker stays out of the binary"}
formatters:
  enable: [gofmt]
