# The networks run on Triton's GPUs, and the question index on the similarity service's.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: dayi
resources: [../../base, triton.yaml]
images: [{name: dayi, newTag: cpu}, {name: dayi-gpu, newTag: gpu}]
configMapGenerator:
  - name: settings
    behavior: merge
    literals: [DAYI_TRITON_URL=triton:8001]
patches:
  - path: similarity.yaml
  - path: triton-key.yaml
    target: {kind: Deployment, labelSelector: "app.kubernetes.io/name notin (gateway, knowledge, triton)"}
