apiVersion: apps/v1
kind: Deployment
metadata:
  name: matcher
  labels: {app.kubernetes.io/name: matcher}
spec:
  selector: {matchLabels: {app.kubernetes.io/name: matcher}}
  template:
    metadata:
      labels: {app.kubernetes.io/name: matcher}
    spec:
      containers:
        - name: dayi
          args: [service, matcher, --host=0.0.0.0, --port=50053, --status-port=9090]
          ports: [{name: grpc, containerPort: 50053}]
          resources:
            requests: {cpu: "1", memory: 512Mi}
            limits: {memory: 3Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: matcher
  labels: {app.kubernetes.io/name: matcher}
spec:
  clusterIP: None # Callers balance over the pods themselves.
  selector: {app.kubernetes.io/name: matcher}
  ports: [{name: grpc, port: 50053, targetPort: grpc}]
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: matcher
  labels: {app.kubernetes.io/name: matcher}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: matcher}
  minReplicas: 2
  maxReplicas: 24
  metrics:
    - {type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 60}}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: matcher
  labels: {app.kubernetes.io/name: matcher}
spec:
  selector: {matchLabels: {app.kubernetes.io/name: matcher}}
  maxUnavailable: 1
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: matcher
  labels: {app.kubernetes.io/name: matcher}
spec:
  podSelector: {matchLabels: {app.kubernetes.io/name: matcher}}
  ingress:
    - from:
        - podSelector:
            matchExpressions: [{key: app.kubernetes.io/name, operator: In, values: [gateway]}]
      ports: [{port: grpc}]
