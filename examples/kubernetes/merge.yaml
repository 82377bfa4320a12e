# Joins the folders of shards.yaml in /data/all, and writes /data/all/report.html.
# Run it once the shards have ended, as often as you like.
apiVersion: batch/v1
kind: Job
metadata:
  name: coldcall-merge
spec:
  backoffLimit: 2
  template:
    spec:
      restartPolicy: Never
      securityContext:
        runAsUser: 1000
        runAsNonRoot: true
        fsGroup: 1000
      containers:
        - name: merge
          image: coldcall:jdk25
          command: [sh, -ec]
          args:
            - |
              coldcall merge /data/shard-* --workdir /data/all
              coldcall report --workdir /data/all
              coldcall triage list --workdir /data/all
          volumeMounts:
            - {name: data, mountPath: /data}
      volumes:
        - name: data
          persistentVolumeClaim: {claimName: coldcall}
