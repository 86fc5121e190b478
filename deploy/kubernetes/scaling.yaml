# KEDA adds a replica for each lagThreshold of waiting events. One always runs, since services
# also work by the clock.
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: embedder
spec:
  scaleTargetRef: {name: embedder}
  minReplicaCount: 1
  # A consumer past the number of partitions would be idle.
  maxReplicaCount: 12
  triggers:
    - type: kafka
      metadata:
        bootstrapServersFromEnv: KAFKA_BOOTSTRAP_SERVERS
        consumerGroup: embedder
        topic: document.chunked
        lagThreshold: "50"
        offsetResetPolicy: earliest
    - type: kafka
      metadata:
        bootstrapServersFromEnv: KAFKA_BOOTSTRAP_SERVERS
        consumerGroup: chunker
        topic: document.fetched
        lagThreshold: "500"
        offsetResetPolicy: earliest
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: ingestor
spec:
  scaleTargetRef: {name: ingestor}
  minReplicaCount: 1
  maxReplicaCount: 4
  triggers:
    - type: kafka
      metadata:
        bootstrapServersFromEnv: KAFKA_BOOTSTRAP_SERVERS
        consumerGroup: upload-reader
        topic: upload.received
        lagThreshold: "100"
        offsetResetPolicy: earliest
