# A Kubernetes Deployment of a group; see docs/groups.md.
# A test runs its arguments; it has not been run on a cluster.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: wordburst
spec:
  replicas: 3 # members beyond the topic's partitions stand by
  selector:
    matchLabels: {app: wordburst}
  template:
    metadata:
      labels: {app: wordburst}
    spec:
      terminationGracePeriodSeconds: 30
      automountServiceAccountToken: false
      securityContext: {runAsNonRoot: true, runAsUser: 1000}
      containers:
        - name: wordburst
          image: registry.example.org/wordburst # built from the Dockerfile
          args:
            - watch
            - kafka://kafka:9092/posts
            - --group=forum
            - --output=kafka://kafka:9092/words
            - --alerts=kafka://kafka:9092/bursts
            - --listen=0.0.0.0:8080 # with no login: keep the Service within the cluster
            - --allow-host=wordburst
            - --log-format=json
            - --memory=2GiB
          # For a login, add --kafka-sasl and --kafka-user, and this secret.
          env:
            - name: WORDBURST_KAFKA_PASSWORD
              valueFrom:
                secretKeyRef: {name: wordburst-kafka, key: password, optional: true}
          ports:
            - {name: http, containerPort: 8080}
          # /healthz speaks for the whole group, so it must not restart a member or hide its dashboard.
          readinessProbe:
            tcpSocket: {port: http}
          resources:
            requests: {cpu: "1", memory: 2Gi}
            limits: {memory: 3Gi}
          securityContext: {readOnlyRootFilesystem: true, allowPrivilegeEscalation: false}
---
apiVersion: v1
kind: Service
metadata:
  name: wordburst
spec:
  selector: {app: wordburst}
  ports:
    - {name: http, port: 8080, targetPort: http}
