# One PostgreSQL pod with no failover, for a cluster that has no database of its own.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources: [postgresql.yaml]
