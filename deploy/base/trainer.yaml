apiVersion: apps/v1
kind: Deployment
metadata:
  name: trainer
  labels: {app.kubernetes.io/name: trainer}
spec:
  replicas: 1 # Each takes one job at a time, and nothing waits on it.
  selector: {matchLabels: {app.kubernetes.io/name: trainer}}
  template:
    metadata:
      labels: {app.kubernetes.io/name: trainer}
    spec:
      containers:
        - name: dayi
          args: [service, trainer, --host=0.0.0.0, --status-port=9090]
          resources:
            requests: {cpu: "2", memory: 2Gi}
            limits: {memory: 8Gi}
