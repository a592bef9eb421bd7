# A Kubernetes CronJob. The volume holds mailing-list.yaml and its archive, and keeps the state.
# A test runs the command; it has not been run on a cluster.
apiVersion: batch/v1
kind: CronJob
metadata:
  name: wordburst
spec:
  schedule: "17 3 * * *"
  timeZone: Etc/UTC
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      backoffLimit: 2
      template:
        spec:
          restartPolicy: Never
          securityContext:
            runAsNonRoot: true
            runAsUser: 1000
            fsGroup: 1000
            fsGroupChangePolicy: OnRootMismatch # else each start touches every file
          containers:
            - name: wordburst
              image: registry.example.org/wordburst # any image that holds the binary
              command: [/usr/local/bin/wordburst, run, /srv/wordburst/mailing-list.yaml]
              resources:
                requests: {cpu: "1", memory: 2Gi}
                limits: {memory: 3Gi}
              volumeMounts:
                - {name: corpus, mountPath: /srv/wordburst}
          volumes:
            - name: corpus
              persistentVolumeClaim: {claimName: wordburst}
