# LiteLLM in front of a hosted model. Create its Secrets first; KEY is any random text that starts with sk-.
#   kubectl create namespace models
#   kubectl -n models create secret generic litellm --from-literal=LITELLM_MASTER_KEY=KEY --from-literal=GEMINI_API_KEY=...
#   kubectl -n deckhand-system create secret generic litellm --from-literal=key=KEY
#   kubectl -n deckhand-system label secret litellm deckhand.dev/credential=true
apiVersion: v1
kind: Namespace
metadata: {name: models}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: litellm, namespace: models}
data:
  config.yaml: |
    model_list:
      - model_name: crew
        litellm_params:
          model: gemini/gemini-flash-latest
          api_key: os.environ/GEMINI_API_KEY
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: litellm, namespace: models}
spec:
  selector:
    matchLabels: {app: litellm}
  template:
    metadata:
      labels: {app: litellm}
    spec:
      automountServiceAccountToken: false
      containers:
        - name: litellm
          # It holds your provider's key: pin it by digest.
          image: ghcr.io/berriai/litellm:main-stable
          args: [--config, /etc/litellm/config.yaml, --port, '4000']
          envFrom:
            - secretRef: {name: litellm}
          readinessProbe:
            httpGet: {path: /health/readiness, port: 4000}
          resources:
            requests: {cpu: 250m, memory: 1Gi}
            limits: {memory: 2Gi}
          volumeMounts:
            - {name: config, mountPath: /etc/litellm, readOnly: true}
      volumes:
        - name: config
          configMap: {name: litellm}
---
apiVersion: v1
kind: Service
metadata: {name: litellm, namespace: models}
spec:
  selector: {app: litellm}
  ports:
    - port: 4000
---
apiVersion: deckhand.dev/v1alpha1
kind: PlatformAgent
metadata: {name: deckhand, namespace: deckhand-system}
spec:
  model:
    url: http://litellm.models.svc:4000/v1
    name: crew
    apiKey: {name: litellm, key: key}
