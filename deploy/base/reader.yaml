apiVersion: apps/v1
kind: Deployment
metadata:
  name: reader
  labels: {app.kubernetes.io/name: reader}
spec:
  selector: {matchLabels: {app.kubernetes.io/name: reader}}
  template:
    metadata:
      labels: {app.kubernetes.io/name: reader}
    spec:
      containers:
        - name: dayi
          args: [service, reader, --host=0.0.0.0, --port=50054, --status-port=9090]
          ports: [{name: grpc, containerPort: 50054}]
          resources:
            requests: {cpu: "1", memory: 1Gi}
            limits: {memory: 4Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: reader
  labels: {app.kubernetes.io/name: reader}
spec:
  clusterIP: None # Callers balance over the pods themselves.
  selector: {app.kubernetes.io/name: reader}
  ports: [{name: grpc, port: 50054, targetPort: grpc}]
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: reader
  labels: {app.kubernetes.io/name: reader}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: reader}
  minReplicas: 2
  maxReplicas: 24
  metrics:
    - {type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 60}}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: reader
  labels: {app.kubernetes.io/name: reader}
spec:
  selector: {matchLabels: {app.kubernetes.io/name: reader}}
  maxUnavailable: 1
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: reader
  labels: {app.kubernetes.io/name: reader}
spec:
  podSelector: {matchLabels: {app.kubernetes.io/name: reader}}
  ingress:
    - from:
        - podSelector:
            matchExpressions: [{key: app.kubernetes.io/name, operator: In, values: [gateway]}]
      ports: [{port: grpc}]
