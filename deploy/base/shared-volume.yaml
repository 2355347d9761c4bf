# A patch for the Deployments that read or write releases and pretrained models.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: any
spec:
  template:
    spec:
      containers:
        - name: dayi
          volumeMounts: [{name: shared, mountPath: /data}]
      volumes: [{name: shared, persistentVolumeClaim: {claimName: shared}}]
