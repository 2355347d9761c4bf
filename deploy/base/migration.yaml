apiVersion: batch/v1
kind: Job
metadata:
  name: migration
  labels: {app.kubernetes.io/name: migration}
spec:
  ttlSecondsAfterFinished: 60 # A Job cannot be changed, so it makes way for the next version's.
  backoffLimit: 10
  template:
    metadata:
      labels: {app.kubernetes.io/name: migration}
    spec:
      restartPolicy: OnFailure
      containers:
        - name: dayi
          image: dayi
          args: [migrate]
          env:
            - name: DAYI_DATABASE_URL
              valueFrom: {secretKeyRef: {name: dayi, key: database-url}}
            - {name: DAYI_HOME, value: /tmp/home}
          resources:
            requests: {cpu: 100m, memory: 256Mi}
            limits: {memory: 1Gi}
