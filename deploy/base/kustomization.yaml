apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - namespace.yaml
  - migration.yaml
  - gateway.yaml
  - knowledge.yaml
  - classifier.yaml
  - matcher.yaml
  - reader.yaml
  - similarity.yaml
  - summarizer.yaml
  - experts.yaml
  - trainer.yaml
configMapGenerator:
  - name: settings
    literals:
      - DAYI_HOME=/data/home
      - DAYI_TRUSTED_PROXIES=10.0.0.0/8 172.16.0.0/12 192.168.0.0/16 100.64.0.0/10 fc00::/7 # Narrow it to the Ingress's pods.
      - DAYI_KNOWLEDGE_URL=knowledge:50051
      - DAYI_CLASSIFIER_URL=classifier:50052
      - DAYI_MATCHER_URL=matcher:50053
      - DAYI_READER_URL=reader:50054
      - DAYI_SIMILARITY_URL=similarity:50055
      - DAYI_SUMMARIZER_URL=summarizer:50056
      - DAYI_EXPERTS_URL=experts:50057
patches:
  - {path: every-pod.yaml, target: {kind: Deployment|Job}}
  - {path: every-service.yaml, target: {kind: Deployment}}
  - {path: shared-volume.yaml, target: {kind: Deployment, labelSelector: app.kubernetes.io/name!=gateway}}
