apiVersion: v1
kind: Service
metadata:
  name: chat-api
spec:
  selector: {app.kubernetes.io/component: chat-api}
  ports:
    - {name: http, port: 80, targetPort: http}
---
# An Ingress cannot refuse a path, but it can lead it to a Service that has no pods.
apiVersion: v1
kind: Service
metadata:
  name: nowhere
spec:
  ports:
    - {name: http, port: 80}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: chat-api
spec:
  tls:
    - {hosts: [chat.example.org], secretName: groundwire-tls}
  rules:
    - host: chat.example.org
      http:
        paths:
          - path: /metrics
            pathType: Prefix
            backend: {service: {name: nowhere, port: {name: http}}}
          - path: /
            pathType: Prefix
            backend: {service: {name: chat-api, port: {name: http}}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: chat-api
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/component: chat-api}
