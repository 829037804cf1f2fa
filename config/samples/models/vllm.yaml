# An open model on one GPU of 24 GB, so that nothing leaves the cluster. The weights are downloaded at each start.
apiVersion: v1
kind: Namespace
metadata: {name: models}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: vllm, namespace: models}
spec:
  strategy: {type: Recreate}
  selector:
    matchLabels: {app: vllm}
  template:
    metadata:
      labels: {app: vllm}
    spec:
      automountServiceAccountToken: false
      # The Service's VLLM_PORT variable would be taken for a setting.
      enableServiceLinks: false
      containers:
        - name: vllm
          image: vllm/vllm-openai:v0.11.0
          args:
            - --model=Qwen/Qwen2.5-7B-Instruct
            - --served-model-name=crew
            - --max-model-len=32768
            # Without these two, the model cannot call tools.
            - --enable-auto-tool-choice
            - --tool-call-parser=hermes
          readinessProbe:
            httpGet: {path: /health, port: 8000}
          resources:
            requests: {cpu: '2', memory: 16Gi}
            limits: {memory: 24Gi, nvidia.com/gpu: 1}
          volumeMounts:
            - {name: shared-memory, mountPath: /dev/shm}
      volumes:
        - name: shared-memory
          emptyDir: {medium: Memory, sizeLimit: 2Gi}
---
apiVersion: v1
kind: Service
metadata: {name: vllm, namespace: models}
spec:
  selector: {app: vllm}
  ports:
    - port: 8000
---
# It has no key, so only the manager may reach it.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: vllm, namespace: models}
spec:
  podSelector:
    matchLabels: {app: vllm}
  ingress:
    - from:
        - namespaceSelector:
            matchLabels: {kubernetes.io/metadata.name: deckhand-system}
          podSelector:
            matchLabels: {app.kubernetes.io/component: manager}
---
apiVersion: deckhand.dev/v1alpha1
kind: PlatformAgent
metadata: {name: deckhand, namespace: deckhand-system}
spec:
  model:
    url: http://vllm.models.svc:8000/v1
    name: crew
    contextTokens: 32768
