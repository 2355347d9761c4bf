apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: postgresql
  labels: {app.kubernetes.io/name: postgresql}
spec:
  serviceName: postgresql
  selector: {matchLabels: {app.kubernetes.io/name: postgresql}}
  template:
    metadata:
      labels: {app.kubernetes.io/name: postgresql}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 999
        runAsGroup: 999
        fsGroup: 999
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: postgresql
          image: postgres:17
          env:
            - {name: POSTGRES_USER, value: dayi}
            - {name: PGDATA, value: /database/data}
            - name: POSTGRES_PASSWORD
              valueFrom: {secretKeyRef: {name: dayi, key: database-password}}
          ports: [{name: postgresql, containerPort: 5432}]
          readinessProbe: {exec: {command: [pg_isready, -h, 127.0.0.1, -U, dayi]}, periodSeconds: 2}
          volumeMounts: [{name: database, mountPath: /database}]
          securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
          resources:
            requests: {cpu: 500m, memory: 512Mi}
            limits: {memory: 2Gi}
  volumeClaimTemplates:
    - metadata: {name: database}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 20Gi}}}
---
apiVersion: v1
kind: Service
metadata:
  name: postgresql
  labels: {app.kubernetes.io/name: postgresql}
spec:
  selector: {app.kubernetes.io/name: postgresql}
  ports: [{port: 5432, targetPort: postgresql}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: postgresql
  labels: {app.kubernetes.io/name: postgresql}
spec:
  podSelector: {matchLabels: {app.kubernetes.io/name: postgresql}}
  ingress:
    - from:
        - podSelector:
            matchExpressions: [{key: app.kubernetes.io/name, operator: In, values: [knowledge, migration]}]
      ports: [{port: postgresql}]
