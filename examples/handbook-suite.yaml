# Questions for the sample handbook:
#   groundwire ingest examples/handbook
#   groundwire validate examples/handbook-suite.yaml
name: handbook
thresholds:
  pass_rate: 1
  ndcg@10: 0.85

queries:
  - id: charging-time
    text: How long does it take to charge the battery?
    expect: /hardware/battery#charging

  - id: heavy-payload
    text: How much can the rover carry with the heavy-duty gearbox?
    expect:
      - phrase: payload of 9 kg

  - id: wheel-backwards
    text: One wheel turns the wrong way. What do I do?
    expect:
      - url: /hardware/motors#wiring
        phrase: swap those two wires

  - id: reset-es
    text: ¿Cómo se reinicia la parada de emergencia?
    expect: /hardware/emergency-stop#resetting-after-a-stop

  - id: drive
    text: Which topic do I publish on to drive the rover?
    expect: /software/nodes-and-topics

  - id: watchdog
    text: What happens when speed commands stop arriving?
    expect: /software/nodes-and-topics#the-watchdog

  - id: lidar-engineer
    text: How does the lidar detect obstacles?
    filters: {persona: Engineer}
    expect:
      - phrase: time of flight

  - id: price
    text: How much does a replacement camera cost?
    expect: nothing

  - id: off-topic
    text: Who won the football World Cup in 2010?
    expect: nothing
