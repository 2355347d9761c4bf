apiVersion: apps/v1
kind: Deployment
metadata:
  name: classifier
  labels: {app.kubernetes.io/name: classifier}
spec:
  selector: {matchLabels: {app.kubernetes.io/name: classifier}}
  template:
    metadata:
      labels: {app.kubernetes.io/name: classifier}
    spec:
      containers:
        - name: dayi
          args: [service, classifier, --host=0.0.0.0, --port=50052, --status-port=9090]
          ports: [{name: grpc, containerPort: 50052}]
          resources:
            requests: {cpu: 500m, memory: 256Mi}
            limits: {memory: 2Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: classifier
  labels: {app.kubernetes.io/name: classifier}
spec:
  clusterIP: None # Callers balance over the pods themselves.
  selector: {app.kubernetes.io/name: classifier}
  ports: [{name: grpc, port: 50052, targetPort: grpc}]
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: classifier
  labels: {app.kubernetes.io/name: classifier}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: classifier}
  minReplicas: 2
  maxReplicas: 12
  metrics:
    - {type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 60}}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: classifier
  labels: {app.kubernetes.io/name: classifier}
spec:
  selector: {matchLabels: {app.kubernetes.io/name: classifier}}
  maxUnavailable: 1
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: classifier
  labels: {app.kubernetes.io/name: classifier}
spec:
  podSelector: {matchLabels: {app.kubernetes.io/name: classifier}}
  ingress:
    - from:
        - podSelector:
            matchExpressions: [{key: app.kubernetes.io/name, operator: In, values: [gateway]}]
      ports: [{port: grpc}]
