# A patch for each of Dayi's Deployments.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: any
spec:
  strategy: {rollingUpdate: {maxUnavailable: 0}}
  template:
    metadata:
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "9090"}
    spec:
      terminationGracePeriodSeconds: 45
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector: {}
          matchLabelKeys: [app.kubernetes.io/name]
      containers:
        - name: dayi
          envFrom: [{configMapRef: {name: settings}}]
          env:
            - name: DAYI_ADMIN_KEY
              valueFrom: {secretKeyRef: {name: dayi, key: admin-key}}
          ports: [{name: status, containerPort: 9090}]
          startupProbe: {httpGet: {path: /healthz, port: status}, periodSeconds: 2, failureThreshold: 60}
          livenessProbe: {httpGet: {path: /healthz, port: status}, timeoutSeconds: 5, failureThreshold: 6}
          readinessProbe: {httpGet: {path: /readyz, port: status}, periodSeconds: 2, timeoutSeconds: 3}
          lifecycle: {preStop: {sleep: {seconds: 5}}} # until the Ingress has stopped sending to it
