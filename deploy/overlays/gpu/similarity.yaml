apiVersion: apps/v1
kind: Deployment
metadata:
  name: similarity
spec:
  strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 1}} # There may be no spare GPU.
  template:
    spec:
      tolerations: [{key: nvidia.com/gpu, operator: Exists}]
      containers:
        - name: dayi
          image: dayi-gpu
          resources:
            limits: {nvidia.com/gpu: 1}
