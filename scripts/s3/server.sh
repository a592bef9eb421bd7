#!/usr/bin/env bash
# Runs SeaweedFS, an S3 server, on loopback. Needs micromamba, to install it from conda-forge.
#
#   server.sh start          start a new server, and print its endpoint
#   server.sh stop           stop it, and delete its data
#   server.sh run COMMAND... start one, run the command with $WORDBURST_TEST_S3 set, and stop it
#
# It serves on port $S3_PORT, and uses the next seven. Its access key is "wordburst", and its secret key "test-secret".
set -euo pipefail
cache=$(cd "$(dirname "$0")/../.." && pwd)/.cache/s3
port=${S3_PORT:-9300}
folder=$cache/server-$port
weed=${WEED:-$cache/seaweedfs/bin/weed}
endpoint=http://127.0.0.1:$port

fetch() { [ -x "$weed" ] || micromamba create -y -q -p "$cache/seaweedfs" -c conda-forge seaweedfs=4.18 >&2; }

# running also tells our server from a process that has since taken its id.
running() { [ -f "$folder/pid" ] && [[ $(ps -ww -o args= -p "$(<"$folder/pid")") == *"-dir=$folder/data"* ]]; }

# launch gives the server no address but loopback, and turns its telemetry off.
launch() {
  mkdir -p "$folder/data"
  echo '{"identities": [{"name": "test", "credentials": [{"accessKey": "wordburst", "secretKey": "test-secret"}],
    "actions": ["Admin", "Read", "List", "Write"]}]}' >"$folder/s3.json"
  cd "$folder"
  env -i HOME="$folder" "$weed" -logtostderr server -dir="$folder/data" -ip=127.0.0.1 -ip.bind=127.0.0.1 \
    -master.telemetry=false -master.telemetry.url= -master.volumeSizeLimitMB=1024 -volume.max=1000 -volume.minFreeSpace=100MiB \
    -s3 -s3.config="$folder/s3.json" -s3.port="$port" -s3.port.grpc=$((port + 1)) -s3.port.iceberg=0 \
    -master.port=$((port + 2)) -master.port.grpc=$((port + 3)) -volume.port=$((port + 4)) -volume.port.grpc=$((port + 5)) \
    -filer.port=$((port + 6)) -filer.port.grpc=$((port + 7)) -filer.localSocket=filer.sock -s3.localSocket=s3.sock \
    >log 2>&1 </dev/null &
  echo $! >pid
}

await() {
  local deadline=$((SECONDS + 120))
  while sleep 0.3 && ! grep -q "Start Seaweed S3 API Server" "$folder/log"; do
    if ! kill -0 "$(<"$folder/pid")" 2>/dev/null || ((SECONDS > deadline)); then
      echo "the server did not start:" >&2
      tail -n 30 "$folder/log" >&2
      exit 1
    fi
  done
}

# start stops the server when the script ends.
start() {
  if running; then
    echo "a server is running in $folder: stop it, or set another S3_PORT" >&2
    exit 1
  fi
  fetch
  stop
  trap stop EXIT
  (launch)
  await
}

stop() {
  if running; then kill -KILL "$(<"$folder/pid")"; fi
  while running; do sleep 0.1; done
  rm -rf "$folder" /tmp/seaweedfs-{s3-grpc-$((port + 1)),master-grpc-$((port + 3)),volume-grpc-$((port + 5)),filer-grpc-$((port + 7))}.sock
}

case ${1:-} in
start) start; trap - EXIT; echo "$endpoint" ;;
stop) stop ;;
run) start; WORDBURST_TEST_S3=$endpoint "${@:2}" ;;
*) sed -n '2,8s/^# \{0,1\}//p' "$0" >&2; exit 2 ;;
esac
