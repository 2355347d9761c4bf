# Mutual TLS on every gRPC call, from the Secret dayi-tls: ca.crt, tls.crt and tls.key, for the name "dayi".
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
configMapGenerator:
  - name: settings
    behavior: merge
    literals: [DAYI_TLS_FOLDER=/tls]
patches:
  - target: {kind: Deployment}
    patch: |-
      - {op: add, path: /spec/template/spec/volumes/-, value: {name: tls, secret: {secretName: dayi-tls}}}
      - {op: add, path: /spec/template/spec/containers/0/volumeMounts/-, value: {name: tls, mountPath: /tls}}
  - target: {kind: Deployment, name: triton}
    patch: |-
      - {op: add, path: /spec/template/spec/containers/0/args/-, value: --grpc-use-ssl-mutual=true}
      - {op: add, path: /spec/template/spec/containers/0/args/-, value: --grpc-root-cert=/tls/ca.crt}
      - {op: add, path: /spec/template/spec/containers/0/args/-, value: --grpc-server-cert=/tls/tls.crt}
      - {op: add, path: /spec/template/spec/containers/0/args/-, value: --grpc-server-key=/tls/tls.key}
