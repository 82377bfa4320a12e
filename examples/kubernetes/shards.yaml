# One campaign in eight shards. Each pod has a work folder of its own, so a pod
# that is started again resumes its shard. merge.yaml joins the folders.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: coldcall
spec:
  # Any network storage will do that honours file locks.
  accessModes: [ReadWriteMany]
  resources:
    requests:
      storage: 20Gi
---
apiVersion: batch/v1
kind: Job
metadata:
  name: coldcall-shards
spec:
  completionMode: Indexed
  # Keep these two equal to the N of --shard.
  completions: 8
  parallelism: 8
  backoffLimitPerIndex: 10
  podFailurePolicy:
    rules:
      # Status 2 is bad usage, which another try will not mend.
      - action: FailJob
        onExitCodes: {operator: In, values: [2]}
      - action: Ignore
        onPodConditions: [{type: DisruptionTarget}]
  template:
    spec:
      restartPolicy: Never
      securityContext:
        runAsUser: 1000
        runAsNonRoot: true
        fsGroup: 1000
      containers:
        - name: fuzz
          image: coldcall:jdk25
          command: [sh, -c]
          # Status 1 says that a bug was found, which is no failure of the shard. An
          # eviction must be one, though coldcall stops in good order, or the shard would count as complete.
          args:
            - |
              coldcall fuzz --target jdk --seed 1 --jobs 2 --duration 8h \
                --shard "$JOB_COMPLETION_INDEX/8" --workdir "/data/shard-$JOB_COMPLETION_INDEX" &
              campaign=$!
              trap 'kill "$campaign"; wait "$campaign"; exit 143' TERM
              wait "$campaign"
              status=$?
              [ "$status" -le 1 ] || exit "$status"
          resources:
            requests: {cpu: "2", memory: 4Gi}
            limits: {memory: 8Gi}
          volumeMounts:
            - {name: data, mountPath: /data}
      volumes:
        - name: data
          persistentVolumeClaim: {claimName: coldcall}
