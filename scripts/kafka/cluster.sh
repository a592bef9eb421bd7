#!/usr/bin/env bash
# Runs Apache Kafka on loopback, from its Maven artifacts. Needs Java 25 and Maven.
#
#   cluster.sh start [1|3]         start a new cluster, and print its brokers
#   cluster.sh stop                stop it, and delete its data
#   cluster.sh run 1|3 COMMAND...  start one, run the command with $WORDBURST_TEST_BROKER set, and stop it
#   cluster.sh down|kill|up NODE   shut a node down, kill -9 it, or start it again
#   cluster.sh java CLASS ARG...   run one of Kafka's tools
#
# Node N serves anyone on port $KAFKA_PORT+N-1. Ten ports higher it wants TLS ($KAFKA_DIR/ca.pem), a login
# (ann, with the password "secret", or an unsigned token) and ACLs, and ends each session after 3 seconds.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
cache=$(cd "$here/../.." && pwd)/.cache/kafka
export KAFKA_VERSION=${KAFKA_VERSION:-4.4.0} KAFKA_PORT=${KAFKA_PORT:-9192}
export KAFKA_DIR=${KAFKA_DIR:-$cache/cluster-$KAFKA_PORT}
jars=$cache/$KAFKA_VERSION
# These suit a small machine. A benchmark wants the optimising compiler.
read -ra options <<<"${KAFKA_JAVA_OPTIONS:--Xmx400m -XX:TieredStopAtLevel=1 -XX:+UseSerialGC}"
jvm=(java "${options[@]}" -Djava.net.preferIPv4Stack=true -Dorg.slf4j.simpleLogger.defaultLogLevel=warn -cp "$jars/*")

fetch() {
  [ -d "$jars" ] && return
  mvn -B -q -f "$here/pom.xml" -Dkafka.version="$KAFKA_VERSION" -DoutputDirectory="$jars.part" \
    org.apache.maven.plugins:maven-dependency-plugin:3.11.0:copy-dependencies >&2
  mv "$jars.part" "$jars"
}

address() { echo "127.0.0.1:$((KAFKA_PORT + $1 - 1 + ${2:-0}))"; }

configure() {
  local node=$1 nodes=$2 voters="" n
  for n in $(seq "$nodes"); do voters+=",$n@$(address "$n" 20)"; done
  cat <<END
node.id=$node
process.roles=broker,controller
controller.quorum.voters=${voters#,}
controller.listener.names=CONTROLLER
inter.broker.listener.name=OPEN
listeners=OPEN://$(address "$node"),SECURE://$(address "$node" 10),CONTROLLER://$(address "$node" 20)
listener.security.protocol.map=OPEN:PLAINTEXT,SECURE:SASL_SSL,CONTROLLER:PLAINTEXT
log.dirs=$KAFKA_DIR/$node

ssl.keystore.type=PKCS12
ssl.keystore.location=$KAFKA_DIR/key.p12
ssl.keystore.password=secret
sasl.enabled.mechanisms=PLAIN,SCRAM-SHA-256,SCRAM-SHA-512,OAUTHBEARER
listener.name.secure.plain.sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required user_ann="secret";
listener.name.secure.scram-sha-256.sasl.jaas.config=org.apache.kafka.common.security.scram.ScramLoginModule required;
listener.name.secure.scram-sha-512.sasl.jaas.config=org.apache.kafka.common.security.scram.ScramLoginModule required;
listener.name.secure.oauthbearer.sasl.jaas.config=org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginModule required unsecuredLoginStringClaim_sub="broker";
connections.max.reauth.ms=3000
authorizer.class.name=org.apache.kafka.metadata.authorizer.StandardAuthorizer
super.users=User:ANONYMOUS

offsets.topic.replication.factor=$nodes
offsets.topic.num.partitions=3
transaction.state.log.replication.factor=$nodes
transaction.state.log.min.isr=1
transaction.state.log.num.partitions=3
group.initial.rebalance.delay.ms=0
log.cleaner.dedupe.buffer.size=16777216
log.cleaner.backoff.ms=1000
log.retention.check.interval.ms=1000
log.initial.task.delay.ms=0
log.segment.delete.delay.ms=1000
END
}

make_certificate() {
  local store=(-keystore "$KAFKA_DIR/key.p12" -storepass secret -alias broker)
  keytool -genkeypair "${store[@]}" -keyalg EC -dname CN=broker -ext san=ip:127.0.0.1 -startdate -1d 2>/dev/null
  keytool -exportcert "${store[@]}" -rfc >"$KAFKA_DIR/ca.pem"
}

format() {
  "${jvm[@]}" kafka.tools.StorageTool format -c "$KAFKA_DIR/$1.properties" -t d29yZGJ1cnN0LXRlc3RzLg \
    -S 'SCRAM-SHA-256=[name=ann,password=secret]' -S 'SCRAM-SHA-512=[name=ann,password=secret]' >"$KAFKA_DIR/$1.log"
}

# running also tells our node from a process that has since taken its id.
running() { [ -f "$KAFKA_DIR/$1.pid" ] && [[ $(ps -ww -o args= -p "$(<"$KAFKA_DIR/$1.pid")") == *"$KAFKA_DIR/$1.properties" ]]; }

launch() {
  : >"$KAFKA_DIR/$1.log"
  "${jvm[@]}" -Dorg.slf4j.simpleLogger.log.kafka.server.KafkaRaftServer=info -Dorg.slf4j.simpleLogger.showDateTime=true \
    kafka.Kafka "$KAFKA_DIR/$1.properties" >>"$KAFKA_DIR/$1.log" 2>&1 </dev/null &
  echo $! >"$KAFKA_DIR/$1.pid"
  disown
}

await() {
  local deadline=$((SECONDS + 240))
  while sleep 0.3 && ! grep -q 'Kafka Server started' "$KAFKA_DIR/$1.log"; do
    if ! kill -0 "$(<"$KAFKA_DIR/$1.pid")" 2>/dev/null || ((SECONDS > deadline)); then
      echo "node $1 did not start:" >&2
      tail -n 30 "$KAFKA_DIR/$1.log" >&2
      exit 1
    fi
  done
}

signal() {
  if running "$2"; then kill "-$1" "$(<"$KAFKA_DIR/$2.pid")"; fi
  while running "$2"; do sleep 0.1; done
}

# start sets $brokers, and stops the cluster when the script ends.
start() {
  local node
  [[ $1 == [13] ]] || usage
  if running 1 || running 2 || running 3; then
    echo "a cluster is running in $KAFKA_DIR: stop it, or set another KAFKA_PORT" >&2
    exit 1
  fi
  fetch
  stop
  trap stop EXIT
  mkdir -p "$KAFKA_DIR"
  make_certificate
  for node in $(seq "$1"); do
    configure "$node" "$1" >"$KAFKA_DIR/$node.properties"
    format "$node"
  done
  for node in $(seq "$1"); do launch "$node"; done
  for node in $(seq "$1"); do await "$node"; done
  brokers=$(for node in $(seq "$1"); do address "$node"; done | paste -sd, -)
}

stop() {
  for node in 1 2 3; do signal KILL "$node" 2>/dev/null; done
  rm -rf "$KAFKA_DIR"/{[123],[123].{log,pid,properties},key.p12,ca.pem}
}

usage() {
  sed -n '2,11s/^# \{0,1\}//p' "$0" >&2
  exit 2
}

case ${1:-} in
start) start "${2:-1}"; trap - EXIT; echo "$brokers" ;;
stop) stop ;;
run) start "${2:-}"; WORDBURST_TEST_BROKER=$brokers WORDBURST_TEST_CLUSTER=$here/cluster.sh "${@:3}" ;;
down) signal TERM "$2" ;;
kill) signal KILL "$2" ;;
up) running "$2" || launch "$2"; await "$2" ;;
java) fetch; exec "${jvm[@]}" "${@:2}" ;;
*) usage ;;
esac
