# For `promtool test rules`: 90 minutes of metrics, and all the alerts that fire at the 80th.
rule_files: [../../deploy/monitoring/alerts.yml]
tests:
  - name: A busy, healthy system
    interval: 1m
    input_series:
      - {series: 'up{job="groundwire", service="chat-api"}', values: 1x90}
      - {series: 'groundwire_http_requests_total{route="/api/v1/chat", status="200"}', values: 0+100x90}
      - {series: 'groundwire_http_requests_total{route="/api/v1/chat", status="503"}', values: 0+1x90}
      - {series: 'groundwire_http_request_seconds_bucket{route="/api/v1/chat", le="1.0"}', values: 0+90x90}
      - {series: 'groundwire_http_request_seconds_bucket{route="/api/v1/chat", le="10.0"}', values: 0+100x90}
      - {series: 'groundwire_http_request_seconds_bucket{route="/api/v1/chat", le="+Inf"}', values: 0+100x90}
      - {series: 'groundwire_outbox_backlog', values: 9000-100x90}
      - {series: 'groundwire_consumer_lag{group="embedder"}', values: 9000-100x90}
      - {series: 'groundwire_events_total{group="embedder", outcome="handled"}', values: 0+100x90}
      - {series: 'groundwire_dead_letters', values: 0x90}
      - {series: 'groundwire_documents{status="FAILED"}', values: 2x90}
      - {series: 'groundwire_notifications_total{channel="slack", outcome="failed"}', values: 0+1x90}
      - {series: 'groundwire_notifications_total{channel="slack", outcome="sent"}', values: 0+5x90}
    promql_expr_test:
      - expr: &firing group by (alertname, service, group, channel) (ALERTS{alertstate="firing"})
        eval_time: 80m
        exp_samples: []

  - name: Nothing is scraped
    interval: 1m
    input_series: []
    promql_expr_test:
      - expr: *firing
        eval_time: 80m
        exp_samples:
          - {labels: '{alertname="GroundwireNotScraped"}', value: 1}

  - name: The only embedder vanishes
    interval: 1m
    input_series:
      - {series: 'up{job="groundwire", service="chat-api"}', values: 1x90}
      - {series: 'up{job="groundwire", service="embedder"}', values: 1x30 stale}
      - {series: 'groundwire_consumer_lag{group="embedder"}', values: 5x90}
    promql_expr_test:
      - expr: *firing
        eval_time: 80m
        exp_samples:
          - {labels: '{alertname="GroundwireServiceDown", service="embedder"}', value: 1}
          - {labels: '{alertname="GroundwireConsumerStuck", group="embedder"}', value: 1}

  - name: The database is down
    interval: 1m
    input_series:
      - {series: 'up{job="groundwire", service="chat-api"}', values: 1x90}
      - {series: 'groundwire_http_requests_total{route="/readyz", status="503"}', values: 0+4x90}
      - {series: 'groundwire_http_requests_total{route="/api/v1/chat", status="503"}', values: 0+10x90}
    promql_expr_test:
      - expr: *firing
        eval_time: 80m
        exp_samples:
          - {labels: '{alertname="GroundwireGatewayNotReady"}', value: 1}
          - {labels: '{alertname="GroundwireRequestsFailing"}', value: 1}

  - name: Kafka is down
    interval: 1m
    input_series:
      - {series: 'up{job="groundwire", service="chat-api"}', values: 1x90}
      - {series: 'groundwire_outbox_backlog', values: 0+3x90}
    promql_expr_test:
      - expr: *firing
        eval_time: 80m
        exp_samples:
          - {labels: '{alertname="GroundwireOutboxNotDraining"}', value: 1}

  - name: There are too few cores
    interval: 1m
    input_series:
      - {series: 'up{job="groundwire", service="chat-api"}', values: 1x90}
      - {series: 'groundwire_http_request_seconds_bucket{route="/api/v1/chat", le="7.5"}', values: 0+10x90}
      - {series: 'groundwire_http_request_seconds_bucket{route="/api/v1/chat", le="10.0"}', values: 0+20x90}
      - {series: 'groundwire_http_request_seconds_bucket{route="/api/v1/chat", le="+Inf"}', values: 0+100x90}
      - {series: 'groundwire_consumer_lag{group="embedder"}', values: 0+100x90}
      - {series: 'groundwire_events_total{group="embedder", outcome="handled"}', values: 0+100x90}
    promql_expr_test:
      - expr: *firing
        eval_time: 80m
        exp_samples:
          - {labels: '{alertname="GroundwireAnswersSlow"}', value: 1}
          - {labels: '{alertname="GroundwireLagGrowing", group="embedder"}', value: 1}

  - name: A document is set aside, and Slack refuses the alert
    interval: 1m
    input_series:
      - {series: 'up{job="groundwire", service="chat-api"}', values: 1x90}
      - {series: 'groundwire_dead_letters', values: 0x50 1x40}
      - {series: 'groundwire_documents{status="FAILED"}', values: 0x50 1x40}
      - {series: 'groundwire_notifications_total{channel="slack", outcome="failed"}', values: _x50 1+1x40}
    promql_expr_test:
      - expr: *firing
        eval_time: 80m
        exp_samples:
          - {labels: '{alertname="GroundwireDeadLetters"}', value: 1}
          - {labels: '{alertname="GroundwireDocumentsFailing"}', value: 1}
          - {labels: '{alertname="GroundwireNotificationsFailing", channel="slack"}', value: 1}
