# Each service runs its own networks, on ONNX Runtime.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: dayi
resources: [../../base]
images: [{name: dayi, newTag: cpu}]
