# For a Prometheus on the network of either Compose file. It finds every replica by name.
global:
  scrape_interval: 15s
rule_files: [alerts.yml]
scrape_configs:
  - job_name: groundwire
    dns_sd_configs:
      - names: [ingestor, embedder, chat-api, social-listener, alerter]
        type: A
        port: 8000
    relabel_configs:
      - {source_labels: [__meta_dns_name], target_label: service}
