apiVersion: apps/v1
kind: Deployment
metadata:
  name: knowledge
  labels: {app.kubernetes.io/name: knowledge}
spec:
  selector: {matchLabels: {app.kubernetes.io/name: knowledge}}
  template:
    metadata:
      labels: {app.kubernetes.io/name: knowledge}
    spec:
      containers:
        - name: dayi
          args: [service, knowledge, --host=0.0.0.0, --port=50051, --status-port=9090]
          ports: [{name: grpc, containerPort: 50051}]
          env:
            - name: DAYI_DATABASE_URL
              valueFrom: {secretKeyRef: {name: dayi, key: database-url}}
          resources:
            requests: {cpu: 500m, memory: 256Mi}
            limits: {memory: 2Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: knowledge
  labels: {app.kubernetes.io/name: knowledge}
spec:
  clusterIP: None # Callers balance over the pods themselves.
  selector: {app.kubernetes.io/name: knowledge}
  ports: [{name: grpc, port: 50051, targetPort: grpc}]
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: knowledge
  labels: {app.kubernetes.io/name: knowledge}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: knowledge}
  minReplicas: 2
  maxReplicas: 6
  metrics:
    - {type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 60}}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: knowledge
  labels: {app.kubernetes.io/name: knowledge}
spec:
  selector: {matchLabels: {app.kubernetes.io/name: knowledge}}
  maxUnavailable: 1
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: knowledge
  labels: {app.kubernetes.io/name: knowledge}
spec:
  podSelector: {matchLabels: {app.kubernetes.io/name: knowledge}}
  ingress:
    - from:
        - podSelector:
            matchExpressions: [{key: app.kubernetes.io/name, operator: In, values: [gateway, classifier, matcher, reader, similarity, summarizer, experts, trainer]}]
      ports: [{port: grpc}]
