apiVersion: apps/v1
kind: Deployment
metadata:
  name: experts
  labels: {app.kubernetes.io/name: experts}
spec:
  selector: {matchLabels: {app.kubernetes.io/name: experts}}
  template:
    metadata:
      labels: {app.kubernetes.io/name: experts}
    spec:
      containers:
        - name: dayi
          args: [service, experts, --host=0.0.0.0, --port=50057, --status-port=9090]
          ports: [{name: grpc, containerPort: 50057}]
          resources:
            requests: {cpu: 250m, memory: 512Mi}
            limits: {memory: 2Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: experts
  labels: {app.kubernetes.io/name: experts}
spec:
  clusterIP: None # Callers balance over the pods themselves.
  selector: {app.kubernetes.io/name: experts}
  ports: [{name: grpc, port: 50057, targetPort: grpc}]
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: experts
  labels: {app.kubernetes.io/name: experts}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: experts}
  minReplicas: 2
  maxReplicas: 4
  metrics:
    - {type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 60}}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: experts
  labels: {app.kubernetes.io/name: experts}
spec:
  selector: {matchLabels: {app.kubernetes.io/name: experts}}
  maxUnavailable: 1
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: experts
  labels: {app.kubernetes.io/name: experts}
spec:
  podSelector: {matchLabels: {app.kubernetes.io/name: experts}}
  ingress:
    - from:
        - podSelector:
            matchExpressions: [{key: app.kubernetes.io/name, operator: In, values: [gateway, summarizer]}]
      ports: [{port: grpc}]
