apiVersion: apps/v1
kind: Deployment
metadata:
  name: summarizer
  labels: {app.kubernetes.io/name: summarizer}
spec:
  selector: {matchLabels: {app.kubernetes.io/name: summarizer}}
  template:
    metadata:
      labels: {app.kubernetes.io/name: summarizer}
    spec:
      containers:
        - name: dayi
          args: [service, summarizer, --host=0.0.0.0, --port=50056, --status-port=9090]
          ports: [{name: grpc, containerPort: 50056}]
          resources:
            requests: {cpu: 250m, memory: 512Mi}
            limits: {memory: 3Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: summarizer
  labels: {app.kubernetes.io/name: summarizer}
spec:
  clusterIP: None # Callers balance over the pods themselves.
  selector: {app.kubernetes.io/name: summarizer}
  ports: [{name: grpc, port: 50056, targetPort: grpc}]
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: summarizer
  labels: {app.kubernetes.io/name: summarizer}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: summarizer}
  minReplicas: 2
  maxReplicas: 8
  metrics:
    - {type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 60}}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: summarizer
  labels: {app.kubernetes.io/name: summarizer}
spec:
  selector: {matchLabels: {app.kubernetes.io/name: summarizer}}
  maxUnavailable: 1
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: summarizer
  labels: {app.kubernetes.io/name: summarizer}
spec:
  podSelector: {matchLabels: {app.kubernetes.io/name: summarizer}}
  ingress:
    - from:
        - podSelector:
            matchExpressions: [{key: app.kubernetes.io/name, operator: In, values: [gateway]}]
      ports: [{port: grpc}]
