# For a Prometheus in the cluster that may list the pods of the namespace.
global:
  scrape_interval: 15s
rule_files: [alerts.yml]
scrape_configs:
  - job_name: groundwire
    kubernetes_sd_configs:
      - role: pod
        namespaces: {names: [groundwire]}
        selectors:
          - {role: pod, label: app.kubernetes.io/name=groundwire}
    relabel_configs:
      - source_labels: [__meta_kubernetes_pod_label_app_kubernetes_io_component]
        target_label: service
