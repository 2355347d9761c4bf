apiVersion: apps/v1
kind: Deployment
metadata:
  name: triton
  labels: {app.kubernetes.io/name: triton}
spec:
  replicas: 2
  strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 1}} # There may be no spare GPU.
  selector: {matchLabels: {app.kubernetes.io/name: triton}}
  template:
    metadata:
      labels: {app.kubernetes.io/name: triton}
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "8002"}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      terminationGracePeriodSeconds: 45
      tolerations: [{key: nvidia.com/gpu, operator: Exists}]
      initContainers:
        - name: repository
          image: dayi
          command: [mkdir, -p, /data/home/triton/models]
          volumeMounts: [{name: shared, mountPath: /data}]
          securityContext: &locked {allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: {drop: [ALL]}}
          resources:
            requests: {cpu: 10m, memory: 16Mi}
            limits: {memory: 64Mi}
      containers:
        - name: triton
          image: nvcr.io/nvidia/tritonserver:24.10-py3
          command: [tritonserver]
          args:
            - --model-repository=/data/home/triton/models
            - --model-control-mode=explicit
            - --load-model=* # The repository holds what answers now, so a new pod is ready only once it has that.
            - --exit-on-error=false
            - --strict-readiness=false
            - --grpc-address=0.0.0.0
            - --grpc-port=8001
            - --grpc-restricted-protocol=metadata,inference,shared-memory,model-config,model-repository,statistics,trace,logging:dayi-key=$(KEY)
            - --http-address=0.0.0.0
            - --http-port=8000
            - --http-restricted-api=metadata,inference,shared-memory,model-config,model-repository,statistics,trace,logging:dayi-key=$(KEY)
            - --metrics-address=0.0.0.0
            - --metrics-port=8002
          env:
            - name: KEY
              valueFrom: {secretKeyRef: {name: dayi, key: triton-key}}
          ports:
            - {name: http, containerPort: 8000}
            - {name: grpc, containerPort: 8001}
            - {name: status, containerPort: 8002}
          startupProbe: {httpGet: {path: /v2/health/live, port: http}, periodSeconds: 2, failureThreshold: 300}
          livenessProbe: {httpGet: {path: /v2/health/live, port: http}, timeoutSeconds: 5, failureThreshold: 6}
          readinessProbe: {httpGet: {path: /v2/health/ready, port: http}, periodSeconds: 2, timeoutSeconds: 3}
          lifecycle: {preStop: {sleep: {seconds: 5}}}
          volumeMounts:
            - {name: shared, mountPath: /data, readOnly: true}
            - {name: tmp, mountPath: /tmp}
          securityContext: *locked
          resources:
            requests: {cpu: "2", memory: 4Gi}
            limits: {memory: 16Gi, nvidia.com/gpu: 1}
      volumes:
        - {name: shared, persistentVolumeClaim: {claimName: shared}}
        - {name: tmp, emptyDir: {}}
---
apiVersion: v1
kind: Service
metadata:
  name: triton
  labels: {app.kubernetes.io/name: triton}
spec:
  clusterIP: None # Callers balance over the pods themselves.
  selector: {app.kubernetes.io/name: triton}
  ports: [{name: grpc, port: 8001, targetPort: grpc}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: triton
  labels: {app.kubernetes.io/name: triton}
spec:
  selector: {matchLabels: {app.kubernetes.io/name: triton}}
  maxUnavailable: 1
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: triton
  labels: {app.kubernetes.io/name: triton}
spec:
  podSelector: {matchLabels: {app.kubernetes.io/name: triton}}
  ingress:
    - from:
        - podSelector:
            matchExpressions: [{key: app.kubernetes.io/name, operator: In, values: [classifier, matcher, reader, similarity, summarizer, experts, trainer]}]
      ports: [{port: grpc}]
