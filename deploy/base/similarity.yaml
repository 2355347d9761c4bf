apiVersion: apps/v1
kind: Deployment
metadata:
  name: similarity
  labels: {app.kubernetes.io/name: similarity}
spec:
  selector: {matchLabels: {app.kubernetes.io/name: similarity}}
  template:
    metadata:
      labels: {app.kubernetes.io/name: similarity}
    spec:
      containers:
        - name: dayi
          args: [service, similarity, --host=0.0.0.0, --port=50055, --status-port=9090]
          ports: [{name: grpc, containerPort: 50055}]
          resources:
            requests: {cpu: 500m, memory: 512Mi}
            limits: {memory: 4Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: similarity
  labels: {app.kubernetes.io/name: similarity}
spec:
  clusterIP: None # Callers balance over the pods themselves.
  selector: {app.kubernetes.io/name: similarity}
  ports: [{name: grpc, port: 50055, targetPort: grpc}]
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: similarity
  labels: {app.kubernetes.io/name: similarity}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: similarity}
  minReplicas: 2
  maxReplicas: 8
  metrics:
    - {type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 60}}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: similarity
  labels: {app.kubernetes.io/name: similarity}
spec:
  selector: {matchLabels: {app.kubernetes.io/name: similarity}}
  maxUnavailable: 1
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: similarity
  labels: {app.kubernetes.io/name: similarity}
spec:
  podSelector: {matchLabels: {app.kubernetes.io/name: similarity}}
  ingress:
    - from:
        - podSelector:
            matchExpressions: [{key: app.kubernetes.io/name, operator: In, values: [gateway]}]
      ports: [{port: grpc}]
