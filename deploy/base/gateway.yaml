apiVersion: apps/v1
kind: Deployment
metadata:
  name: gateway
  labels: {app.kubernetes.io/name: gateway}
spec:
  selector: {matchLabels: {app.kubernetes.io/name: gateway}}
  template:
    metadata:
      labels: {app.kubernetes.io/name: gateway}
    spec:
      containers:
        - name: dayi
          args: [service, gateway, --host=0.0.0.0, --port=8000, --status-port=9090]
          ports: [{name: http, containerPort: 8000}]
          resources:
            requests: {cpu: 500m, memory: 256Mi}
            limits: {memory: 1Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: gateway
  labels: {app.kubernetes.io/name: gateway}
spec:
  selector: {app.kubernetes.io/name: gateway}
  ports: [{name: http, port: 80, targetPort: http}]
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: gateway
  labels: {app.kubernetes.io/name: gateway}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: gateway}
  minReplicas: 2
  maxReplicas: 12
  metrics:
    - {type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 60}}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: gateway
  labels: {app.kubernetes.io/name: gateway}
spec:
  selector: {matchLabels: {app.kubernetes.io/name: gateway}}
  maxUnavailable: 1
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: gateway
  labels: {app.kubernetes.io/name: gateway}
spec:
  podSelector: {matchLabels: {app.kubernetes.io/name: gateway}}
  ingress:
    - ports: [{port: http}]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: gateway
  labels: {app.kubernetes.io/name: gateway}
  annotations: # Controllers built on nginx close a quiet WebSocket after a minute, and refuse files over 1 MB.
    nginx.ingress.kubernetes.io/proxy-read-timeout: "3600"
    nginx.ingress.kubernetes.io/proxy-send-timeout: "3600"
    nginx.ingress.kubernetes.io/proxy-body-size: 51m
    nginx.org/websocket-services: gateway
    nginx.org/proxy-read-timeout: 3600s
    nginx.org/client-max-body-size: 51m
spec:
  tls: [{hosts: [dayi.example.com], secretName: dayi-ingress}]
  rules:
    - host: dayi.example.com
      http:
        paths:
          - {path: /, pathType: Prefix, backend: {service: {name: gateway, port: {name: http}}}}
