# Merged into each Deployment.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: any
spec:
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  template:
    spec:
      automountServiceAccountToken: false
      # A Service called groundwire would otherwise set GROUNDWIRE_PORT to a URL.
      enableServiceLinks: false
      # Up to 25 seconds for open requests, and as many for the batch in hand.
      terminationGracePeriodSeconds: 60
      securityContext:
        runAsNonRoot: true
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: groundwire
          image: groundwire
          envFrom:
            - configMapRef: {name: groundwire}
            - secretRef: {name: groundwire}
          ports:
            - {name: http, containerPort: 8000}
          # A service serves nothing until it has reached the database and migrated it.
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 5
            timeoutSeconds: 5
            failureThreshold: 120
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 20
            timeoutSeconds: 10
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 10
            timeoutSeconds: 5
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: tmp, mountPath: /tmp}
      volumes:
        # Holds the pod's own index if there is no Qdrant server. SQL refills it at start.
        - {name: data, emptyDir: {}}
        - {name: tmp, emptyDir: {}}
