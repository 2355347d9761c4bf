apiVersion: apps/v1
kind: Deployment
metadata:
  name: any
spec:
  template:
    spec:
      containers:
        - name: dayi
          env:
            - name: DAYI_TRITON_KEY
              valueFrom: {secretKeyRef: {name: dayi, key: triton-key}}
