# Measures three nodes of one pool, and prints the results to the pods' logs. See docs/kubernetes.md.
#
#   sed "s|IMAGE|$image|; s|POOL|m7i.large|" job.yaml | kubectl create -f -
apiVersion: batch/v1
kind: Job
metadata:
  generateName: clockbench-
  labels:
    app.kubernetes.io/name: clockbench
spec:
  # The number of nodes. Keep these two and CLOCKBENCH_JOB_PODS the same.
  completions: 3
  parallelism: 3
  # A pod that fails keeps its log, and does not stop the others.
  completionMode: Indexed
  backoffLimitPerIndex: 0
  activeDeadlineSeconds: 1800
  ttlSecondsAfterFinished: 86400
  template:
    metadata:
      labels:
        app.kubernetes.io/name: clockbench
    spec:
      restartPolicy: Never
      # Any node label that marks the pool will do. If the pool is tainted, add its toleration.
      nodeSelector:
        kubernetes.io/os: linux
        node.kubernetes.io/instance-type: "POOL"
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - topologyKey: kubernetes.io/hostname
              labelSelector:
                matchLabels:
                  app.kubernetes.io/name: clockbench
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 65534
        runAsGroup: 65534
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: clockbench
          image: "IMAGE"
          args: ["run", "--format=csv", "--label=POOL", "--node=$(NODE_NAME)"]
          env:
            - name: NODE_NAME
              valueFrom:
                fieldRef:
                  fieldPath: spec.nodeName
            # With these two, the logs show whether a pod never reported.
            - name: CLOCKBENCH_JOB
              valueFrom:
                fieldRef:
                  fieldPath: metadata.labels['batch.kubernetes.io/job-name']
            - name: CLOCKBENCH_JOB_PODS
              value: "3"
          # No CPU limit: a throttled pod measures its quota, not the node.
          resources:
            requests:
              cpu: "1"
              memory: 1Gi
            limits:
              memory: 1Gi
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - name: tmp
              mountPath: /tmp
      volumes:
        - name: tmp
          emptyDir: {}
