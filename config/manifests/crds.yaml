# Generated from config/chart by `npm run generate`.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: actionrequests.deckhand.dev
  annotations:
    helm.sh/resource-policy: keep
    argocd.argoproj.io/sync-options: Delete=false,Prune=false
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  group: deckhand.dev
  scope: Namespaced
  names:
    kind: ActionRequest
    plural: actionrequests
    singular: actionrequest
    shortNames:
      - action
      - actions
    categories:
      - deckhand
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - name: Cluster
          type: string
          jsonPath: .spec.cluster
        - name: Action
          type: string
          jsonPath: .spec.title
        - name: Risk
          type: string
          jsonPath: .spec.preflight.risk
        - name: Phase
          type: string
          jsonPath: .status.phase
        - name: Impact
          type: string
          jsonPath: .spec.preflight.impact
        - name: Decided by
          type: string
          jsonPath: .spec.decision.by
          priority: 1
        - name: Age
          type: date
          jsonPath: .metadata.creationTimestamp
      schema:
        openAPIV3Schema:
          type: object
          description: One live change, waiting for a person's approval, and its outcome.
          required:
            - spec
          x-kubernetes-validations:
            - rule: oldSelf.?status.?phase.orValue('Pending') in ['Pending'] || !(self.?status.?phase.orValue('Pending') in
                ['Pending'])
              message: a request that is no longer Pending cannot become so again
          properties:
            apiVersion:
              type: string
            kind:
              type: string
            metadata:
              type: object
            spec:
              description: The change that is asked for. Only the manager creates these; a person sets the decision.
              x-kubernetes-validations:
                - rule: has(self.title) == has(oldSelf.title) && (!has(self.title) || self.title == oldSelf.title)
                  message: is immutable
                  fieldPath: .title
                - rule: has(self.cluster) == has(oldSelf.cluster) && (!has(self.cluster) || self.cluster == oldSelf.cluster)
                  message: is immutable
                  fieldPath: .cluster
                - rule: has(self.card) == has(oldSelf.card) && (!has(self.card) || self.card == oldSelf.card)
                  message: is immutable
                  fieldPath: .card
                - rule: has(self.requester) == has(oldSelf.requester) && (!has(self.requester) || self.requester == oldSelf.requester)
                  message: is immutable
                  fieldPath: .requester
                - rule: has(self.operation) == has(oldSelf.operation) && (!has(self.operation) || self.operation == oldSelf.operation)
                  message: is immutable
                  fieldPath: .operation
                - rule: has(self.preflight) == has(oldSelf.preflight) && (!has(self.preflight) || self.preflight == oldSelf.preflight)
                  message: is immutable
                  fieldPath: .preflight
                - rule: has(self.expiresAt) == has(oldSelf.expiresAt) && (!has(self.expiresAt) || self.expiresAt == oldSelf.expiresAt)
                  message: is immutable
                  fieldPath: .expiresAt
                - rule: "!has(oldSelf.decision) || (has(self.decision) && self.decision == oldSelf.decision)"
                  message: cannot be changed
                  fieldPath: .decision
              type: object
              required:
                - title
                - cluster
                - card
                - operation
                - preflight
                - expiresAt
              properties:
                title:
                  description: The change in words. Immutable.
                  maxLength: 400
                  type: string
                cluster:
                  description: The ClusterAgent of the cluster to act on. Immutable.
                  maxLength: 253
                  pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                  type: string
                card:
                  description: The card that asked for it. Immutable.
                  maxLength: 253
                  pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                  type: string
                requester:
                  description: Who filed that card. Immutable.
                  maxLength: 320
                  type: string
                operation:
                  description: The change, exactly. Immutable.
                  type: object
                  required:
                    - action
                  properties:
                    action:
                      type: string
                      description: What to do.
                      enum:
                        - restart
                        - scale
                        - rollback
                        - delete-pod
                        - scale-node-pool
                        - stop-cluster
                        - start-cluster
                      maxLength: 15
                    object:
                      description: The workload or pod to act on.
                      type: object
                      required:
                        - apiVersion
                        - kind
                        - name
                      properties:
                        apiVersion:
                          description: Its API version.
                          maxLength: 317
                          type: string
                        kind:
                          description: Its kind.
                          maxLength: 63
                          type: string
                        namespace:
                          description: Its namespace, if it has one.
                          maxLength: 63
                          type: string
                        name:
                          description: Its name.
                          maxLength: 512
                          type: string
                    nodePool:
                      description: The node pool to scale.
                      maxLength: 63
                      pattern: ^[a-z][-a-z0-9]*$
                      type: string
                    count:
                      description: The replicas or nodes to scale to.
                      minimum: 0
                      maximum: 10000
                      type: integer
                    revision:
                      description: The revision to roll back to.
                      minimum: 1
                      maximum: 9007199254740991
                      type: integer
                preflight:
                  description: What was checked before asking. If it no longer holds, an approval is void. Immutable.
                  type: object
                  required:
                    - risk
                    - impact
                    - checks
                    - fingerprint
                  properties:
                    risk:
                      type: string
                      description: How much could go wrong.
                      enum:
                        - low
                        - medium
                        - high
                      maxLength: 6
                    impact:
                      description: What will happen, such as "12 pods will be terminated".
                      maxLength: 600
                      type: string
                    checks:
                      description: What was found.
                      maxItems: 10
                      type: array
                      items:
                        description: One finding.
                        maxLength: 400
                        type: string
                    fingerprint:
                      description: A digest of the state that was checked.
                      maxLength: 64
                      type: string
                expiresAt:
                  description: After this time it is not carried out, approved or not. Immutable.
                  maxLength: 35
                  format: date-time
                  type: string
                decision:
                  description: A person's answer. It needs the RBAC verb "approve", and cannot be changed.
                  type: object
                  required:
                    - verdict
                    - by
                  properties:
                    verdict:
                      type: string
                      description: The answer.
                      enum:
                        - Approved
                        - Denied
                      maxLength: 8
                    by:
                      description: Who gave it. You can give only your own user name.
                      maxLength: 320
                      minLength: 1
                      type: string
                    reason:
                      description: Why.
                      maxLength: 1000
                      type: string
            status:
              description: What became of it.
              type: object
              properties:
                observedGeneration:
                  description: The generation of the spec that this status describes.
                  minimum: -1
                  maximum: 9007199254740991
                  type: integer
                conditions:
                  description: The current state, by aspect.
                  maxItems: 24
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys:
                    - type
                  type: array
                  items:
                    description: One aspect of the current state.
                    type: object
                    required:
                      - type
                      - status
                      - reason
                      - message
                      - lastTransitionTime
                    properties:
                      type:
                        description: Which aspect.
                        maxLength: 63
                        type: string
                      status:
                        type: string
                        description: Whether it holds.
                        enum:
                          - "True"
                          - "False"
                          - Unknown
                        maxLength: 7
                      reason:
                        description: Why, as one CamelCase word.
                        maxLength: 128
                        type: string
                      message:
                        description: Why, for people, with the remedy where there is one.
                        maxLength: 2048
                        type: string
                      lastTransitionTime:
                        description: When the status last changed.
                        maxLength: 35
                        format: date-time
                        type: string
                      observedGeneration:
                        description: The generation that this was worked out from.
                        minimum: 0
                        maximum: 9007199254740991
                        type: integer
                phase:
                  type: string
                  description: "Void: the pre-flight no longer held. Unknown: it was interrupted, and no effect can be seen."
                  enum:
                    - Pending
                    - Executing
                    - Verifying
                    - Succeeded
                    - Failed
                    - Unknown
                    - Denied
                    - Expired
                    - Void
                  maxLength: 9
                message:
                  description: The phase in words.
                  maxLength: 2048
                  type: string
                startedAt:
                  description: When the manager set out to act. It never does so twice.
                  maxLength: 35
                  format: date-time
                  type: string
              default:
                observedGeneration: -1
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: agentprofiles.deckhand.dev
  annotations:
    helm.sh/resource-policy: keep
    argocd.argoproj.io/sync-options: Delete=false,Prune=false
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  group: deckhand.dev
  scope: Namespaced
  names:
    kind: AgentProfile
    plural: agentprofiles
    singular: agentprofile
    shortNames:
      - aprofile
    categories:
      - deckhand
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - name: Ready
          type: string
          jsonPath: .status.conditions[?(@.type=="Ready")].status
        - name: Reason
          type: string
          jsonPath: .status.conditions[?(@.type=="Ready")].reason
        - name: Capability
          type: string
          jsonPath: .spec.capability
        - name: Age
          type: date
          jsonPath: .metadata.creationTimestamp
      schema:
        openAPIV3Schema:
          type: object
          description: "A role in the crew: its persona, capability, tools, skills, and which requests it takes."
          required:
            - spec
          properties:
            apiVersion:
              type: string
            kind:
              type: string
            metadata:
              type: object
            spec:
              description: A role. One named as a built-in role overrides that role's fields one by one.
              type: object
              properties:
                description:
                  description: What the role is for, in one line. Routing by model reads it.
                  maxLength: 300
                  type: string
                persona:
                  description: The start of a model's system prompt, in Markdown.
                  maxLength: 8192
                  type: string
                procedure:
                  type: string
                  description: The work that code does before any model is asked. Default debugger.
                  enum:
                    - triage
                    - debugger
                    - operator
                    - advisor
                    - iac
                  maxLength: 8
                capability:
                  type: string
                  description: read-only reports; suggest also proposes patches; execute also asks for live operations. Default read-only.
                  enum:
                    - read-only
                    - suggest
                    - execute
                  maxLength: 9
                tools:
                  description: The tools that a model may call. An MCP server's are SERVER/TOOL or SERVER/*.
                  maxItems: 100
                  type: array
                  items:
                    description: A tool.
                    maxLength: 200
                    type: string
                skills:
                  description: The skills that a model may load.
                  maxItems: 30
                  type: array
                  items:
                    description: A procedure that a model loads when it needs it.
                    type: object
                    required:
                      - name
                    properties:
                      name:
                        description: Its name. With no text, it names a built-in skill.
                        maxLength: 253
                        pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                        type: string
                      description:
                        description: When to use it, in one line.
                        maxLength: 300
                        type: string
                      text:
                        description: The procedure, in Markdown.
                        maxLength: 16384
                        type: string
                intents:
                  description: The patterns that route a request here.
                  maxItems: 50
                  type: array
                  items:
                    description: A sign that a request is for this role.
                    type: object
                    required:
                      - pattern
                    properties:
                      pattern:
                        description: An RE2 expression, matched without regard to case.
                        maxLength: 1000
                        minLength: 1
                        type: string
                      weight:
                        description: What a match adds to the score. Default 5.
                        minimum: -20
                        maximum: 20
                        type: integer
                handoffs:
                  description: The roles that it may hand on to.
                  maxItems: 10
                  type: array
                  items:
                    description: When to hand the work on.
                    type: object
                    required:
                      - to
                      - when
                    properties:
                      to:
                        description: The role that takes it.
                        maxLength: 253
                        pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                        type: string
                      when:
                        type: string
                        description: What sets it off.
                        enum:
                          - FaultFound
                          - ActionRequested
                          - AdviceRequested
                          - ActionFailed
                          - ModelDecides
                        maxLength: 15
                maxTurns:
                  description: How many times a model may be asked for one card. Default 8.
                  minimum: 1
                  maximum: 50
                  type: integer
            status:
              description: Whether the profile can be used.
              type: object
              properties:
                observedGeneration:
                  description: The generation of the spec that this status describes.
                  minimum: -1
                  maximum: 9007199254740991
                  type: integer
                conditions:
                  description: The current state, by aspect.
                  maxItems: 24
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys:
                    - type
                  type: array
                  items:
                    description: One aspect of the current state.
                    type: object
                    required:
                      - type
                      - status
                      - reason
                      - message
                      - lastTransitionTime
                    properties:
                      type:
                        description: Which aspect.
                        maxLength: 63
                        type: string
                      status:
                        type: string
                        description: Whether it holds.
                        enum:
                          - "True"
                          - "False"
                          - Unknown
                        maxLength: 7
                      reason:
                        description: Why, as one CamelCase word.
                        maxLength: 128
                        type: string
                      message:
                        description: Why, for people, with the remedy where there is one.
                        maxLength: 2048
                        type: string
                      lastTransitionTime:
                        description: When the status last changed.
                        maxLength: 35
                        format: date-time
                        type: string
                      observedGeneration:
                        description: The generation that this was worked out from.
                        minimum: 0
                        maximum: 9007199254740991
                        type: integer
              default:
                observedGeneration: -1
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: clusteragents.deckhand.dev
  annotations:
    helm.sh/resource-policy: keep
    argocd.argoproj.io/sync-options: Delete=false,Prune=false
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  group: deckhand.dev
  scope: Namespaced
  names:
    kind: ClusterAgent
    plural: clusteragents
    singular: clusteragent
    shortNames:
      - cagent
    categories:
      - deckhand
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - name: Ready
          type: string
          jsonPath: .status.conditions[?(@.type=="Ready")].status
        - name: Reason
          type: string
          jsonPath: .status.conditions[?(@.type=="Ready")].reason
        - name: Version
          type: string
          jsonPath: .status.version
        - name: Endpoint
          type: string
          jsonPath: .status.endpoint.type
          priority: 1
        - name: Age
          type: date
          jsonPath: .metadata.creationTimestamp
      schema:
        openAPIV3Schema:
          type: object
          description: The read-only SRE of exactly one cluster.
          required:
            - spec
          x-kubernetes-validations:
            - rule: self.metadata.name != 'platform'
              message: the name platform stands for the Platform Agent
          properties:
            apiVersion:
              type: string
            kind:
              type: string
            metadata:
              type: object
            spec:
              description: How to reach the cluster, and what may leave it.
              x-kubernetes-validations:
                - rule: "[has(self.inCluster), has(self.gke), has(self.aks), has(self.kubeconfig)].filter(given, given).size() == 1"
                  message: set exactly one of inCluster, gke, aks, kubeconfig
              type: object
              properties:
                inCluster:
                  description: The cluster that Deckhand runs in, read with the manager's own identity.
                  type: object
                  properties: {}
                gke:
                  description: A GKE cluster, read with the manager's Google identity.
                  type: object
                  required:
                    - project
                    - location
                    - cluster
                  properties:
                    project:
                      description: The project's ID, not its number.
                      maxLength: 100
                      pattern: ^([a-z0-9][-a-z0-9.]*:)?[a-z][-a-z0-9]*$
                      type: string
                    location:
                      description: The region or zone.
                      maxLength: 63
                      pattern: ^[a-z][-a-z0-9]*$
                      type: string
                    cluster:
                      description: The cluster's name.
                      maxLength: 63
                      pattern: ^[a-z][-a-z0-9]*$
                      type: string
                aks:
                  description: An AKS cluster with Microsoft Entra ID, read with the manager's identity.
                  type: object
                  required:
                    - subscription
                    - resourceGroup
                    - cluster
                  properties:
                    subscription:
                      description: The subscription's ID.
                      maxLength: 36
                      pattern: ^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$
                      type: string
                    resourceGroup:
                      description: The resource group.
                      maxLength: 90
                      pattern: ^[^/?#%\\\s]*[^/?#%\\\s.]$
                      type: string
                    cluster:
                      description: The cluster's name.
                      maxLength: 63
                      pattern: ^[a-zA-Z0-9][-_a-zA-Z0-9]*$
                      type: string
                kubeconfig:
                  description: Any cluster, by a kubeconfig that neither runs a command nor reads a file.
                  type: object
                  required:
                    - secretRef
                  properties:
                    secretRef:
                      description: The kubeconfig. The Secret is in Deckhand's namespace and has the label deckhand.dev/credential=true.
                      type: object
                      required:
                        - name
                        - key
                      properties:
                        name:
                          description: The name of the Secret.
                          maxLength: 253
                          pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                          type: string
                        key:
                          description: The key in the Secret.
                          maxLength: 253
                          minLength: 1
                          type: string
                    context:
                      description: "The context to use. Default: the kubeconfig's current one."
                      maxLength: 253
                      type: string
                namespaces:
                  description: "The only namespaces that it may read. Default: all."
                  maxItems: 200
                  type: array
                  items:
                    description: A namespace.
                    maxLength: 63
                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                    type: string
                instructions:
                  description: What a model should know about this cluster.
                  maxLength: 4000
                  type: string
                privacy:
                  description: What may leave the cluster.
                  type: object
                  properties:
                    logs:
                      description: Whether container logs may be read. Default true.
                      type: boolean
                    model:
                      description: Whether anything from this cluster may be sent to a model. Default true.
                      type: boolean
                    redact:
                      description: More text to redact, besides the built-in patterns.
                      maxItems: 50
                      type: array
                      items:
                        description: An RE2 expression.
                        maxLength: 500
                        minLength: 1
                        type: string
                telemetry:
                  description: Where a model may query this cluster's metrics and logs.
                  type: object
                  properties:
                    prometheus:
                      description: A Prometheus API that holds this cluster's metrics and no other's.
                      type: object
                      required:
                        - url
                      properties:
                        url:
                          description: Its base URL, as the manager reaches it.
                          maxLength: 2048
                          pattern: ^https?://[^\s]+$
                          type: string
                        token:
                          description: A bearer token. The Secret is in Deckhand's namespace and has the label deckhand.dev/credential=true.
                          type: object
                          required:
                            - name
                            - key
                          properties:
                            name:
                              description: The name of the Secret.
                              maxLength: 253
                              pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                              type: string
                            key:
                              description: The key in the Secret.
                              maxLength: 253
                              minLength: 1
                              type: string
                        username:
                          description: With it, the token is sent as the password of basic authentication.
                          maxLength: 256
                          type: string
                        tenant:
                          description: Sent as X-Scope-OrgID.
                          maxLength: 150
                          pattern: ^[A-Za-z0-9_.-]+$
                          type: string
                        caBundle:
                          description: The CA of the server's certificate, as PEM, if it is not a public one.
                          maxLength: 65536
                          type: string
                    loki:
                      description: A Loki whose streams have the labels namespace, pod and container.
                      type: object
                      required:
                        - url
                      properties:
                        url:
                          description: Its base URL, as the manager reaches it.
                          maxLength: 2048
                          pattern: ^https?://[^\s]+$
                          type: string
                        token:
                          description: A bearer token. The Secret is in Deckhand's namespace and has the label deckhand.dev/credential=true.
                          type: object
                          required:
                            - name
                            - key
                          properties:
                            name:
                              description: The name of the Secret.
                              maxLength: 253
                              pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                              type: string
                            key:
                              description: The key in the Secret.
                              maxLength: 253
                              minLength: 1
                              type: string
                        username:
                          description: With it, the token is sent as the password of basic authentication.
                          maxLength: 256
                          type: string
                        tenant:
                          description: Sent as X-Scope-OrgID.
                          maxLength: 150
                          pattern: ^[A-Za-z0-9_.-]+$
                          type: string
                        caBundle:
                          description: The CA of the server's certificate, as PEM, if it is not a public one.
                          maxLength: 65536
                          type: string
                        labels:
                          type: object
                          description: The labels of this cluster's streams, in a shared Loki.
                          additionalProperties:
                            description: A value.
                            maxLength: 253
                            type: string
                          maxProperties: 10
            status:
              description: What the last probe found.
              type: object
              properties:
                observedGeneration:
                  description: The generation of the spec that this status describes.
                  minimum: -1
                  maximum: 9007199254740991
                  type: integer
                conditions:
                  description: The current state, by aspect.
                  maxItems: 24
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys:
                    - type
                  type: array
                  items:
                    description: One aspect of the current state.
                    type: object
                    required:
                      - type
                      - status
                      - reason
                      - message
                      - lastTransitionTime
                    properties:
                      type:
                        description: Which aspect.
                        maxLength: 63
                        type: string
                      status:
                        type: string
                        description: Whether it holds.
                        enum:
                          - "True"
                          - "False"
                          - Unknown
                        maxLength: 7
                      reason:
                        description: Why, as one CamelCase word.
                        maxLength: 128
                        type: string
                      message:
                        description: Why, for people, with the remedy where there is one.
                        maxLength: 2048
                        type: string
                      lastTransitionTime:
                        description: When the status last changed.
                        maxLength: 35
                        format: date-time
                        type: string
                      observedGeneration:
                        description: The generation that this was worked out from.
                        minimum: 0
                        maximum: 9007199254740991
                        type: integer
                version:
                  description: The cluster's Kubernetes version.
                  maxLength: 128
                  type: string
                endpoint:
                  description: Which of a GKE or AKS cluster's endpoints is used, and why.
                  type: object
                  required:
                    - type
                    - address
                    - reason
                  properties:
                    type:
                      type: string
                      description: Which endpoint.
                      enum:
                        - DNS
                        - Private
                        - Default
                        - InCluster
                      maxLength: 9
                    address:
                      description: Its host name or IP address.
                      maxLength: 320
                      type: string
                    reason:
                      description: Why this one.
                      maxLength: 400
                      type: string
                    remedy:
                      description: What would open the cluster if it does not answer.
                      maxLength: 600
                      type: string
                gke:
                  description: The GKE cluster that an inCluster or kubeconfig agent turned out to read.
                  type: object
                  required:
                    - project
                    - location
                    - cluster
                  properties:
                    project:
                      description: The project's ID, not its number.
                      maxLength: 100
                      pattern: ^([a-z0-9][-a-z0-9.]*:)?[a-z][-a-z0-9]*$
                      type: string
                    location:
                      description: The region or zone.
                      maxLength: 63
                      pattern: ^[a-z][-a-z0-9]*$
                      type: string
                    cluster:
                      description: The cluster's name.
                      maxLength: 63
                      pattern: ^[a-z][-a-z0-9]*$
                      type: string
              default:
                observedGeneration: -1
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: croncards.deckhand.dev
  annotations:
    helm.sh/resource-policy: keep
    argocd.argoproj.io/sync-options: Delete=false,Prune=false
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  group: deckhand.dev
  scope: Namespaced
  names:
    kind: CronCard
    plural: croncards
    singular: croncard
    shortNames:
      - ccard
    categories:
      - deckhand
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - name: Schedule
          type: string
          jsonPath: .spec.schedule
        - name: Timezone
          type: string
          jsonPath: .spec.timeZone
          priority: 1
        - name: Ready
          type: string
          jsonPath: .status.conditions[?(@.type=="Ready")].status
        - name: Reason
          type: string
          jsonPath: .status.conditions[?(@.type=="Ready")].reason
        - name: Last
          type: date
          jsonPath: .status.lastScheduleTime
        - name: Next
          type: string
          jsonPath: .status.nextScheduleTime
        - name: Active
          type: string
          jsonPath: .status.active
          priority: 1
        - name: Age
          type: date
          jsonPath: .metadata.creationTimestamp
      schema:
        openAPIV3Schema:
          type: object
          description: Files a card on a schedule, as a CronJob makes Jobs.
          required:
            - spec
          x-kubernetes-validations:
            - rule: size(self.metadata.name) <= 63
              message: the name labels its cards, so it has 63 characters at most
          properties:
            apiVersion:
              type: string
            kind:
              type: string
            metadata:
              type: object
            spec:
              description: When to file a card, and which.
              type: object
              required:
                - schedule
                - cardTemplate
              properties:
                schedule:
                  description: Five cron fields, such as "20 6 * * MON", or @hourly, @daily, @weekly, @monthly or @yearly.
                  maxLength: 256
                  type: string
                timeZone:
                  description: The IANA time zone of the schedule, such as Europe/Berlin. Default UTC.
                  maxLength: 64
                  type: string
                suspend:
                  description: Files no more cards. One that is running is left to finish. Default false.
                  type: boolean
                successfulHistoryLimit:
                  description: How many Done cards are kept. Default 7.
                  minimum: 0
                  maximum: 1000
                  type: integer
                failedHistoryLimit:
                  description: How many Blocked or Cancelled cards are kept. Default 3.
                  minimum: 0
                  maximum: 1000
                  type: integer
                cardTemplate:
                  description: The card to file.
                  type: object
                  required:
                    - spec
                  properties:
                    spec:
                      description: Its request. Here every field may change, and the next card follows.
                      type: object
                      required:
                        - body
                      properties:
                        body:
                          description: The question or task, in plain words. Immutable.
                          maxLength: 16384
                          minLength: 1
                          pattern: \S
                          type: string
                        assignee:
                          description: A ClusterAgent, or "platform". Left out, the Planning Agent decides.
                          maxLength: 253
                          pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                          type: string
                        role:
                          description: triage, debugger, operator, advisor, iac or your own profile. Left out, it is routed.
                          maxLength: 253
                          pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                          type: string
                        target:
                          description: What the card is about. Any part may be left out, and is then read from the body.
                          type: object
                          properties:
                            namespace:
                              description: Its namespace.
                              maxLength: 63
                              pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                              type: string
                            kind:
                              description: Its kind, such as Deployment.
                              maxLength: 63
                              pattern: ^[A-Za-z][A-Za-z0-9.]*$
                              type: string
                            name:
                              description: Its name.
                              maxLength: 253
                              pattern: ^[^/%\s]+$
                              type: string
                        audit:
                          type: string
                          description: Runs this audit, whatever the body says. Immutable.
                          enum:
                            - security
                            - reliability
                            - upgrades
                            - compute
                            - waste
                            - networking
                            - consistency
                            - ai-security
                            - stockout
                          maxLength: 11
                        priority:
                          description: Cards with a higher priority start first. Default 0.
                          minimum: -100
                          maximum: 100
                          type: integer
                        timeoutSeconds:
                          description: "How long one attempt may run. Default: the PlatformAgent's."
                          minimum: 1
                          maximum: 86400
                          type: integer
                        propose:
                          description: Lets the card propose a change. Needs the RBAC verb "propose". Default false. Immutable.
                          type: boolean
                        parent:
                          description: "Refused in a template: only the manager sets it on a card."
                          x-kubernetes-preserve-unknown-fields: true
                        thread:
                          description: "Refused in a template: only the manager sets it on a card."
                          x-kubernetes-preserve-unknown-fields: true
                        grant:
                          description: "Refused in a template: only the manager sets it on a card."
                          x-kubernetes-preserve-unknown-fields: true
            status:
              description: What the schedule last did, and does next.
              type: object
              properties:
                observedGeneration:
                  description: The generation of the spec that this status describes.
                  minimum: -1
                  maximum: 9007199254740991
                  type: integer
                conditions:
                  description: The current state, by aspect.
                  maxItems: 24
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys:
                    - type
                  type: array
                  items:
                    description: One aspect of the current state.
                    type: object
                    required:
                      - type
                      - status
                      - reason
                      - message
                      - lastTransitionTime
                    properties:
                      type:
                        description: Which aspect.
                        maxLength: 63
                        type: string
                      status:
                        type: string
                        description: Whether it holds.
                        enum:
                          - "True"
                          - "False"
                          - Unknown
                        maxLength: 7
                      reason:
                        description: Why, as one CamelCase word.
                        maxLength: 128
                        type: string
                      message:
                        description: Why, for people, with the remedy where there is one.
                        maxLength: 2048
                        type: string
                      lastTransitionTime:
                        description: When the status last changed.
                        maxLength: 35
                        format: date-time
                        type: string
                      observedGeneration:
                        description: The generation that this was worked out from.
                        minimum: 0
                        maximum: 9007199254740991
                        type: integer
                active:
                  description: The card that is still open. No other is filed until it has settled.
                  maxLength: 253
                  pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                  type: string
                lastCard:
                  description: The latest card.
                  maxLength: 253
                  pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                  type: string
                lastScheduleTime:
                  description: When the latest card was due.
                  maxLength: 35
                  format: date-time
                  type: string
                lastSuccessfulTime:
                  description: When a card was last Done.
                  maxLength: 35
                  format: date-time
                  type: string
                nextScheduleTime:
                  description: When the next card is due.
                  maxLength: 35
                  format: date-time
                  type: string
              default:
                observedGeneration: -1
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: kanbancards.deckhand.dev
  annotations:
    helm.sh/resource-policy: keep
    argocd.argoproj.io/sync-options: Delete=false,Prune=false
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  group: deckhand.dev
  scope: Namespaced
  names:
    kind: KanbanCard
    plural: kanbancards
    singular: kanbancard
    shortNames:
      - card
      - cards
    categories:
      - deckhand
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - name: Assignee
          type: string
          jsonPath: .status.assignee
        - name: Role
          type: string
          jsonPath: .status.role
        - name: Phase
          type: string
          jsonPath: .status.phase
        - name: Summary
          type: string
          jsonPath: .status.summary
        - name: Reason
          type: string
          jsonPath: .status.conditions[?(@.type=="Succeeded")].reason
          priority: 1
        - name: Requester
          type: string
          jsonPath: .spec.requester
          priority: 1
        - name: Pull request
          type: string
          jsonPath: .status.pullRequest.url
          priority: 1
        - name: Parent
          type: string
          jsonPath: .spec.parent
          priority: 1
        - name: Age
          type: date
          jsonPath: .metadata.creationTimestamp
      selectableFields:
        - jsonPath: .status.phase
        - jsonPath: .status.assignee
        - jsonPath: .status.role
        - jsonPath: .spec.parent
        - jsonPath: .spec.audit
      schema:
        openAPIV3Schema:
          type: object
          description: One piece of work for the crew, and its result.
          required:
            - spec
          properties:
            apiVersion:
              type: string
            kind:
              type: string
            metadata:
              type: object
            spec:
              description: The work to do.
              x-kubernetes-validations:
                - rule: has(self.body) == has(oldSelf.body) && (!has(self.body) || self.body == oldSelf.body)
                  message: is immutable
                  fieldPath: .body
                - rule: has(self.audit) == has(oldSelf.audit) && (!has(self.audit) || self.audit == oldSelf.audit)
                  message: is immutable
                  fieldPath: .audit
                - rule: has(self.follows) == has(oldSelf.follows) && (!has(self.follows) || self.follows == oldSelf.follows)
                  message: is immutable
                  fieldPath: .follows
                - rule: has(self.requester) == has(oldSelf.requester) && (!has(self.requester) || self.requester == oldSelf.requester)
                  message: is immutable
                  fieldPath: .requester
                - rule: has(self.parent) == has(oldSelf.parent) && (!has(self.parent) || self.parent == oldSelf.parent)
                  message: is immutable
                  fieldPath: .parent
                - rule: has(self.handoff) == has(oldSelf.handoff) && (!has(self.handoff) || self.handoff == oldSelf.handoff)
                  message: is immutable
                  fieldPath: .handoff
                - rule: has(self.depth) == has(oldSelf.depth) && (!has(self.depth) || self.depth == oldSelf.depth)
                  message: is immutable
                  fieldPath: .depth
                - rule: has(self.grant) == has(oldSelf.grant) && (!has(self.grant) || self.grant == oldSelf.grant)
                  message: is immutable
                  fieldPath: .grant
                - rule: has(self.propose) == has(oldSelf.propose) && (!has(self.propose) || self.propose == oldSelf.propose)
                  message: is immutable
                  fieldPath: .propose
                - rule: has(self.editFleet) == has(oldSelf.editFleet) && (!has(self.editFleet) || self.editFleet == oldSelf.editFleet)
                  message: is immutable
                  fieldPath: .editFleet
                - rule: has(self.thread) == has(oldSelf.thread) && (!has(self.thread) || self.thread == oldSelf.thread)
                  message: is immutable
                  fieldPath: .thread
                - rule: has(self.apply) == has(oldSelf.apply) && (!has(self.apply) || self.apply == oldSelf.apply)
                  message: is immutable
                  fieldPath: .apply
                - rule: has(self.showPrompt) == has(oldSelf.showPrompt) && (!has(self.showPrompt) || self.showPrompt ==
                    oldSelf.showPrompt)
                  message: is immutable
                  fieldPath: .showPrompt
                - rule: "!has(self.showPrompt) || !self.showPrompt || !(has(self.audit) || (has(self.propose) && self.propose))"
                  message: a card that only shows its prompt can neither propose a change nor be an audit
                - rule: "!has(self.apply) || (has(self.grant) ? has(self.grant.propose) && self.grant.propose : has(self.propose) &&
                    self.propose)"
                  message: needs spec.propose
                  fieldPath: .apply
                - rule: "!has(self.audit) || (has(self.assignee) == has(oldSelf.assignee) && (!has(self.assignee) || self.assignee ==
                    oldSelf.assignee))"
                  message: "is immutable on an audit: file a new card"
                  fieldPath: .assignee
                - rule: "!has(self.audit) || (has(self.target) == has(oldSelf.target) && (!has(self.target) || self.target ==
                    oldSelf.target))"
                  message: "is immutable on an audit: file a new card"
                  fieldPath: .target
                - rule: "!has(oldSelf.cancel) || !oldSelf.cancel || (has(self.cancel) && self.cancel)"
                  message: "cannot be taken back: file a new card"
                  fieldPath: .cancel
              type: object
              required:
                - body
              properties:
                body:
                  description: The question or task, in plain words. Immutable.
                  maxLength: 16384
                  minLength: 1
                  pattern: \S
                  type: string
                assignee:
                  description: A ClusterAgent, or "platform". Left out, the Planning Agent decides.
                  maxLength: 253
                  pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                  type: string
                role:
                  description: triage, debugger, operator, advisor, iac or your own profile. Left out, it is routed.
                  maxLength: 253
                  pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                  type: string
                target:
                  description: What the card is about. Any part may be left out, and is then read from the body.
                  type: object
                  properties:
                    namespace:
                      description: Its namespace.
                      maxLength: 63
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                      type: string
                    kind:
                      description: Its kind, such as Deployment.
                      maxLength: 63
                      pattern: ^[A-Za-z][A-Za-z0-9.]*$
                      type: string
                    name:
                      description: Its name.
                      maxLength: 253
                      pattern: ^[^/%\s]+$
                      type: string
                audit:
                  type: string
                  description: Runs this audit, whatever the body says. Immutable.
                  enum:
                    - security
                    - reliability
                    - upgrades
                    - compute
                    - waste
                    - networking
                    - consistency
                    - ai-security
                    - stockout
                  maxLength: 11
                priority:
                  description: Cards with a higher priority start first. Default 0.
                  minimum: -100
                  maximum: 100
                  type: integer
                timeoutSeconds:
                  description: "How long one attempt may run. Default: the PlatformAgent's."
                  minimum: 1
                  maximum: 86400
                  type: integer
                propose:
                  description: Lets the card propose a change. Needs the RBAC verb "propose". Default false. Immutable.
                  type: boolean
                dependsOn:
                  description: Cards that must be Done before this one starts.
                  maxItems: 50
                  type: array
                  items:
                    description: A card.
                    maxLength: 253
                    pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                    type: string
                follows:
                  description: Earlier cards whose results this one knows. Immutable.
                  maxItems: 10
                  type: array
                  items:
                    description: A card.
                    maxLength: 253
                    pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                    type: string
                cancel:
                  description: Set it to stop the card and its children. It cannot be taken back.
                  type: boolean
                unblocks:
                  description: Raise it to run a Blocked card again. Any other edit of the spec does so too.
                  minimum: 0
                  maximum: 9007199254740991
                  type: integer
                showPrompt:
                  description: Puts the first request to a model in the status, and sends nothing. Immutable.
                  type: boolean
                requester:
                  description: Who asked. You can give only your own user name. Immutable.
                  maxLength: 320
                  type: string
                editFleet:
                  description: Lets the card add or remove a cluster. Needs the right to create and delete ClusterAgents. Immutable.
                  type: boolean
                parent:
                  description: The card that delegated this one and waits for it. Set by the manager.
                  maxLength: 253
                  pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                  type: string
                handoff:
                  description: Set by the manager on a card that another specialist handed on.
                  type: object
                  required:
                    - from
                    - reason
                  properties:
                    from:
                      description: The role that handed it on.
                      maxLength: 253
                      pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                      type: string
                    reason:
                      description: Why.
                      maxLength: 1000
                      type: string
                depth:
                  description: How many delegations and handoffs led here. Set by the manager.
                  minimum: 0
                  maximum: 10
                  type: integer
                grant:
                  description: What the card may reach. Set by the manager; left out, it reads the whole fleet.
                  type: object
                  properties:
                    clusters:
                      description: "The ClusterAgents it may use. Left out: all."
                      maxItems: 500
                      type: array
                      items:
                        description: A ClusterAgent.
                        maxLength: 253
                        pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                        type: string
                    namespaces:
                      description: "The namespaces it may read. Left out: all."
                      maxItems: 200
                      type: array
                      items:
                        description: A namespace.
                        maxLength: 63
                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                        type: string
                    propose:
                      description: Whether it may propose a change. Default false.
                      type: boolean
                apply:
                  description: Proposes another card's fixes as one pull request. `deckhand apply` writes it. Needs propose. Immutable.
                  type: object
                  required:
                    - card
                    - fixes
                  properties:
                    card:
                      description: The card whose report offers them.
                      maxLength: 253
                      pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                      type: string
                    fixes:
                      description: The fixes.
                      maxItems: 50
                      type: array
                      items:
                        description: One fix.
                        type: object
                        required:
                          - option
                          - digest
                        properties:
                          option:
                            description: Its letter in that card's report.
                            maxLength: 4
                            pattern: ^[A-Z]+$
                            type: string
                          digest:
                            description: The SHA-256 of its cluster, object and patch, so that no other is proposed in its place.
                            maxLength: 64
                            pattern: ^[0-9a-f]{64}$
                            type: string
                      minItems: 1
                    locate:
                      description: Opens no pull request, and only finds which of the fixes edit the same files.
                      type: boolean
                    issue:
                      description: An issue that the pull request links to, as OWNER/NAME#NUMBER.
                      maxLength: 160
                      pattern: ^[A-Za-z0-9_-]+/[A-Za-z0-9._-]+#[0-9]+$
                      type: string
                thread:
                  description: The chat thread that hears of this card. Set by the manager. Immutable.
                  x-kubernetes-validations:
                    - rule: "[has(self.id), has(self.key)].filter(given, given).size() == 1"
                      message: set exactly one of id, key
                  type: object
                  required:
                    - service
                    - channel
                  properties:
                    service:
                      type: string
                      description: The chat service.
                      enum:
                        - Slack
                        - GoogleChat
                      maxLength: 10
                    channel:
                      description: The Slack channel or the Google Chat space.
                      maxLength: 128
                      type: string
                    id:
                      description: The service's name for a thread that a person started.
                      maxLength: 256
                      type: string
                    key:
                      description: Our name for a thread that Deckhand starts, as for an alert.
                      maxLength: 256
                      type: string
                alert:
                  description: What raised the card, where an alert did.
                  type: object
                  required:
                    - objects
                    - series
                  properties:
                    cause:
                      description: The kind of fault that triage saw, if it saw one.
                      maxLength: 63
                      type: string
                    objects:
                      description: What the alert is about.
                      maxItems: 200
                      type: array
                      items:
                        description: A workload or another object.
                        type: object
                        required:
                          - kind
                          - name
                        properties:
                          kind:
                            description: Its kind.
                            maxLength: 63
                            type: string
                          namespace:
                            description: Its namespace, if it has one.
                            maxLength: 63
                            type: string
                          name:
                            description: Its name.
                            maxLength: 512
                            type: string
                    series:
                      description: What Alertmanager sent.
                      maxItems: 20
                      type: array
                      items:
                        description: One series of an Alertmanager alert.
                        type: object
                        required:
                          - name
                          - labels
                          - startsAt
                        properties:
                          name:
                            description: The alert's name.
                            maxLength: 200
                            type: string
                          labels:
                            description: Its other labels, as PromQL writes them.
                            maxLength: 1000
                            type: string
                          startsAt:
                            description: When it began to fire.
                            maxLength: 35
                            format: date-time
                            type: string
                          summary:
                            description: Its summary or description.
                            maxLength: 600
                            type: string
                          runbook:
                            description: Its runbook.
                            maxLength: 2048
                            pattern: ^https?://[^\s]+$
                            type: string
                          graph:
                            description: Its expression in Prometheus.
                            maxLength: 2048
                            pattern: ^https?://[^\s]+$
                            type: string
            status:
              description: How the work stands, and its result.
              type: object
              properties:
                observedGeneration:
                  description: The generation of the spec that this status describes.
                  minimum: -1
                  maximum: 9007199254740991
                  type: integer
                conditions:
                  description: The current state, by aspect.
                  maxItems: 24
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys:
                    - type
                  type: array
                  items:
                    description: One aspect of the current state.
                    type: object
                    required:
                      - type
                      - status
                      - reason
                      - message
                      - lastTransitionTime
                    properties:
                      type:
                        description: Which aspect.
                        maxLength: 63
                        type: string
                      status:
                        type: string
                        description: Whether it holds.
                        enum:
                          - "True"
                          - "False"
                          - Unknown
                        maxLength: 7
                      reason:
                        description: Why, as one CamelCase word.
                        maxLength: 128
                        type: string
                      message:
                        description: Why, for people, with the remedy where there is one.
                        maxLength: 2048
                        type: string
                      lastTransitionTime:
                        description: When the status last changed.
                        maxLength: 35
                        format: date-time
                        type: string
                      observedGeneration:
                        description: The generation that this was worked out from.
                        minimum: 0
                        maximum: 9007199254740991
                        type: integer
                phase:
                  type: string
                  description: The column of the board.
                  enum:
                    - Todo
                    - Running
                    - Waiting
                    - Blocked
                    - Done
                    - Cancelled
                  maxLength: 9
                assignee:
                  description: Where the card runs.
                  maxLength: 253
                  pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                  type: string
                role:
                  description: Which specialist runs it.
                  maxLength: 253
                  pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                  type: string
                routing:
                  description: How the assignee and the role were chosen.
                  type: object
                  required:
                    - by
                    - confidence
                    - reason
                  properties:
                    by:
                      type: string
                      description: What chose.
                      enum:
                        - spec
                        - patterns
                        - model
                      maxLength: 8
                    confidence:
                      description: From 0 to 1.
                      minimum: 0
                      maximum: 1
                      type: number
                    reason:
                      description: Why.
                      maxLength: 600
                      type: string
                summary:
                  description: The result, or what the card is waiting for, in one line.
                  maxLength: 400
                  type: string
                result:
                  description: The whole report, in Markdown.
                  maxLength: 65536
                  type: string
                metadata:
                  description: The result for programs.
                  type: object
                  properties:
                    target:
                      description: What the card is about. Any part may be left out, and is then read from the body.
                      type: object
                      properties:
                        namespace:
                          description: Its namespace.
                          maxLength: 63
                          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                          type: string
                        kind:
                          description: Its kind, such as Deployment.
                          maxLength: 63
                          pattern: ^[A-Za-z][A-Za-z0-9.]*$
                          type: string
                        name:
                          description: Its name.
                          maxLength: 253
                          pattern: ^[^/%\s]+$
                          type: string
                    findings:
                      description: The faults found, worst first.
                      maxItems: 100000
                      type: array
                      items:
                        description: One fault, at its root.
                        type: object
                        required:
                          - cause
                          - severity
                          - confidence
                          - object
                          - summary
                          - evidence
                          - fixes
                        properties:
                          id:
                            description: An audit's name for it, made from the check, the cluster and the object. Runs agree on it.
                            maxLength: 80
                            type: string
                          cause:
                            description: The kind of fault, such as OutOfMemory.
                            maxLength: 63
                            type: string
                          severity:
                            type: string
                            description: How much it hurts.
                            enum:
                              - critical
                              - warning
                              - info
                            maxLength: 8
                          confidence:
                            type: string
                            description: High where it was observed, lower where it was inferred.
                            enum:
                              - high
                              - medium
                              - low
                            maxLength: 6
                          cluster:
                            description: The ClusterAgent that found it, in an answer that spans clusters.
                            maxLength: 253
                            type: string
                          object:
                            description: The object at the root of the fault.
                            type: object
                            required:
                              - apiVersion
                              - kind
                              - name
                            properties:
                              apiVersion:
                                description: Its API version.
                                maxLength: 317
                                type: string
                              kind:
                                description: Its kind.
                                maxLength: 63
                                type: string
                              namespace:
                                description: Its namespace, if it has one.
                                maxLength: 63
                                type: string
                              name:
                                description: Its name.
                                maxLength: 512
                                type: string
                          sharedBy:
                            description: What is at fault, where that is no object and others may share it, such as a registry.
                            maxLength: 320
                            type: string
                          link:
                            description: The object's page in the Cloud console, on GKE.
                            maxLength: 1000
                            pattern: ^https://console\.cloud\.google\.com/[^\s()]+$
                            type: string
                          summary:
                            description: The cause and the values involved.
                            maxLength: 400
                            type: string
                          evidence:
                            description: What shows it.
                            maxItems: 20
                            type: array
                            items:
                              description: One thing that was observed.
                              type: object
                              required:
                                - source
                                - text
                              properties:
                                source:
                                  type: string
                                  description: Where it was seen. Log lines leave the cluster only where allowed.
                                  enum:
                                    - spec
                                    - status
                                    - event
                                    - log
                                    - change
                                    - metric
                                  maxLength: 6
                                object:
                                  description: The object that it was seen on.
                                  type: object
                                  required:
                                    - apiVersion
                                    - kind
                                    - name
                                  properties:
                                    apiVersion:
                                      description: Its API version.
                                      maxLength: 317
                                      type: string
                                    kind:
                                      description: Its kind.
                                      maxLength: 63
                                      type: string
                                    namespace:
                                      description: Its namespace, if it has one.
                                      maxLength: 63
                                      type: string
                                    name:
                                      description: Its name.
                                      maxLength: 512
                                      type: string
                                text:
                                  description: What was seen.
                                  maxLength: 2000
                                  type: string
                          chain:
                            description: The symptoms that it explains, from the furthest to the nearest.
                            maxItems: 50
                            type: array
                            items:
                              description: One symptom.
                              type: object
                              required:
                                - object
                                - symptom
                              properties:
                                object:
                                  description: Where it shows.
                                  type: object
                                  required:
                                    - apiVersion
                                    - kind
                                    - name
                                  properties:
                                    apiVersion:
                                      description: Its API version.
                                      maxLength: 317
                                      type: string
                                    kind:
                                      description: Its kind.
                                      maxLength: 63
                                      type: string
                                    namespace:
                                      description: Its namespace, if it has one.
                                      maxLength: 63
                                      type: string
                                    name:
                                      description: Its name.
                                      maxLength: 512
                                      type: string
                                symptom:
                                  description: How it shows.
                                  maxLength: 400
                                  type: string
                          fixes:
                            description: The patches that would fix it, best first.
                            maxItems: 5
                            type: array
                            items:
                              description: A patch that removes the fault.
                              type: object
                              required:
                                - title
                                - object
                                - patchType
                                - patch
                              properties:
                                title:
                                  description: What it does.
                                  maxLength: 400
                                  type: string
                                tradeoff:
                                  description: What it costs, where there is a choice of fixes.
                                  maxLength: 1000
                                  type: string
                                object:
                                  description: The object to patch.
                                  type: object
                                  required:
                                    - apiVersion
                                    - kind
                                    - name
                                  properties:
                                    apiVersion:
                                      description: Its API version.
                                      maxLength: 317
                                      type: string
                                    kind:
                                      description: Its kind.
                                      maxLength: 63
                                      type: string
                                    namespace:
                                      description: Its namespace, if it has one.
                                      maxLength: 63
                                      type: string
                                    name:
                                      description: Its name.
                                      maxLength: 512
                                      type: string
                                patchType:
                                  type: string
                                  description: The value for `kubectl patch --type`.
                                  enum:
                                    - json
                                    - merge
                                    - strategic
                                  maxLength: 9
                                patch:
                                  description: The JSON value for `kubectl patch -p`.
                                  x-kubernetes-preserve-unknown-fields: true
                                oneOfSeveral:
                                  description: It mends one of several workloads that share the fault. Each needs its own patch.
                                  type: boolean
                          advice:
                            description: What to look at or do, where no patch is certain.
                            maxLength: 2000
                            type: string
                    gaps:
                      description: What could not be checked.
                      maxItems: 10000
                      type: array
                      items:
                        description: Something that could not be checked. It says nothing about health.
                        type: object
                        required:
                          - subject
                          - outcome
                          - reason
                        properties:
                          cluster:
                            description: The ClusterAgent that met it, in an answer that spans clusters.
                            maxLength: 253
                            type: string
                          subject:
                            description: What could not be checked.
                            maxLength: 600
                            type: string
                          checks:
                            description: "The audit's checks that did not run because of it. Left out: any."
                            maxItems: 200
                            type: array
                            items:
                              description: A check.
                              maxLength: 63
                              type: string
                          outcome:
                            type: string
                            description: Whether it was refused, or went wrong.
                            enum:
                              - forbidden
                              - failed
                            maxLength: 9
                          reason:
                            description: Why, with the remedy where there is one.
                            maxLength: 1000
                            type: string
                    model:
                      description: The model that wrote the start of the report. Left out, code alone wrote it.
                      maxLength: 200
                      type: string
                    prompt:
                      description: "With spec.showPrompt: the body of the first request to a model."
                      x-kubernetes-preserve-unknown-fields: true
                    audit:
                      description: The totals of an audit. They count all of it, whatever fits in the status.
                      type: object
                      required:
                        - critical
                        - warning
                        - info
                        - gaps
                        - exempt
                        - notApplicable
                      properties:
                        critical:
                          description: Critical findings.
                          minimum: 0
                          maximum: 9007199254740991
                          type: integer
                        warning:
                          description: Warnings.
                          minimum: 0
                          maximum: 9007199254740991
                          type: integer
                        info:
                          description: Findings for information.
                          minimum: 0
                          maximum: 9007199254740991
                          type: integer
                        gaps:
                          description: Things that could not be checked.
                          minimum: 0
                          maximum: 9007199254740991
                          type: integer
                        exempt:
                          description: Findings that an annotation exempts.
                          minimum: 0
                          maximum: 9007199254740991
                          type: integer
                        notApplicable:
                          description: Checks that apply to nothing in scope. They are not gaps.
                          maxItems: 200
                          type: array
                          items:
                            description: A check.
                            maxLength: 63
                            pattern: ^[A-Z][A-Za-z0-9]*$
                            type: string
                        clusters:
                          description: The ClusterAgents that a fleet run asked.
                          maxItems: 500
                          type: array
                          items:
                            description: A ClusterAgent.
                            maxLength: 253
                            pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                            type: string
                        traits:
                          type: object
                          description: One cluster's settings, for comparison with its peers.
                          additionalProperties:
                            description: A value.
                            maxLength: 1000
                            type: string
                          maxProperties: 50
                        new:
                          description: Findings that the last run over the whole fleet did not have.
                          minimum: 0
                          maximum: 9007199254740991
                          type: integer
                        resolved:
                          description: Findings of that run that are gone.
                          minimum: 0
                          maximum: 9007199254740991
                          type: integer
                        silent:
                          description: A scheduled run with no news. It is not posted to chat.
                          type: boolean
                    byFile:
                      description: "With spec.apply.locate: the fixes that have an edit, in groups that share no file."
                      maxItems: 50
                      type: array
                      items:
                        description: Fixes that edit the same files.
                        maxItems: 50
                        type: array
                        items:
                          description: Its letter in that card's report.
                          maxLength: 4
                          pattern: ^[A-Z]+$
                          type: string
                    exempted:
                      description: What annotations kept out of an audit.
                      maxItems: 1000000
                      type: array
                      items:
                        description: A finding's id, or CLUSTER/CHECK for a check that is off on a whole cluster.
                        maxLength: 320
                        type: string
                overflow:
                  description: ConfigMaps that hold the whole result and metadata, as gzipped JSON in parts, when they do not fit here.
                  maxItems: 32
                  type: array
                  items:
                    description: A ConfigMap.
                    maxLength: 253
                    pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                    type: string
                fixes:
                  description: How many fixes the result offers.
                  minimum: 0
                  maximum: 9007199254740991
                  type: integer
                usage:
                  description: What models have used. A request under way counts as its most.
                  type: object
                  required:
                    - requests
                    - inputTokens
                    - outputTokens
                  properties:
                    requests:
                      description: Requests to a model.
                      minimum: 0
                      maximum: 9007199254740991
                      type: integer
                    inputTokens:
                      description: Tokens sent.
                      minimum: 0
                      maximum: 9007199254740991
                      type: integer
                    outputTokens:
                      description: Tokens received.
                      minimum: 0
                      maximum: 9007199254740991
                      type: integer
                    cost:
                      description: What they cost, where prices are configured.
                      minimum: 0
                      maximum: 9007199254740991
                      type: number
                progress:
                  description: The latest progress notes.
                  maxItems: 10
                  type: array
                  items:
                    description: A note.
                    type: object
                    required:
                      - at
                      - note
                    properties:
                      at:
                        description: When.
                        maxLength: 35
                        format: date-time
                        type: string
                      note:
                        description: What.
                        maxLength: 300
                        type: string
                attempts:
                  description: The latest attempts, oldest first.
                  maxItems: 10
                  type: array
                  items:
                    description: One run of the card, in a Job of its own.
                    type: object
                    required:
                      - job
                      - startedAt
                      - deadline
                    properties:
                      job:
                        description: The Job that ran it.
                        maxLength: 253
                        pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                        type: string
                      startedAt:
                        description: When the Job was claimed.
                        maxLength: 35
                        format: date-time
                        type: string
                      deadline:
                        description: When it times out.
                        maxLength: 35
                        format: date-time
                        type: string
                      endedAt:
                        description: When it ended.
                        maxLength: 35
                        format: date-time
                        type: string
                      outcome:
                        type: string
                        description: How it ended. Only Failed counts towards blocking.
                        enum:
                          - Completed
                          - Blocked
                          - Waited
                          - Failed
                          - Interrupted
                          - Cancelled
                        maxLength: 11
                      error:
                        description: What went wrong.
                        maxLength: 1000
                        type: string
                failures:
                  description: Failed attempts in a row.
                  minimum: 0
                  maximum: 9007199254740991
                  type: integer
                children:
                  description: The cards that this one delegated to.
                  maxItems: 500
                  type: array
                  items:
                    description: A card.
                    maxLength: 63
                    type: string
                handoff:
                  description: The follow-up card that this one handed on to.
                  type: object
                  required:
                    - card
                    - role
                    - reason
                  properties:
                    card:
                      description: Its name.
                      maxLength: 253
                      pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                      type: string
                    role:
                      description: Its role.
                      maxLength: 253
                      pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                      type: string
                    reason:
                      description: Why.
                      maxLength: 1000
                      type: string
                pullRequest:
                  description: The pull request that this card opened, and what came of it.
                  type: object
                  required:
                    - url
                    - repository
                    - number
                    - state
                  properties:
                    url:
                      description: Its page.
                      maxLength: 2048
                      pattern: ^https?://[^\s]+$
                      type: string
                    repository:
                      description: Its repository. As OWNER/NAME.
                      maxLength: 140
                      pattern: ^[A-Za-z0-9][A-Za-z0-9_-]*/[.]?[A-Za-z0-9_-][A-Za-z0-9._-]*$
                      type: string
                    number:
                      description: Its number.
                      minimum: 1
                      maximum: 9007199254740991
                      type: integer
                    state:
                      type: string
                      description: Merged means not synced yet. Synced means in the cluster, and being verified.
                      enum:
                        - Open
                        - Closed
                        - Merged
                        - Synced
                        - Worked
                        - DidNotWork
                      maxLength: 10
                    reaches:
                      description: Every cluster that the edit reaches.
                      maxItems: 100
                      type: array
                      items:
                        description: A cluster.
                        maxLength: 600
                        type: string
                    expected:
                      description: What is looked for after the merge.
                      maxItems: 50
                      type: array
                      items:
                        description: What one fix should do.
                        type: object
                        required:
                          - cluster
                          - cause
                          - subject
                          - object
                          - changes
                        properties:
                          cluster:
                            description: The ClusterAgent.
                            maxLength: 253
                            pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                            type: string
                          cause:
                            description: The fault that should go.
                            maxLength: 63
                            type: string
                          subject:
                            description: The object that has the fault.
                            type: object
                            required:
                              - apiVersion
                              - kind
                              - name
                            properties:
                              apiVersion:
                                description: Its API version.
                                maxLength: 317
                                type: string
                              kind:
                                description: Its kind.
                                maxLength: 63
                                type: string
                              namespace:
                                description: Its namespace, if it has one.
                                maxLength: 63
                                type: string
                              name:
                                description: Its name.
                                maxLength: 512
                                type: string
                          object:
                            description: The object that changes.
                            type: object
                            required:
                              - apiVersion
                              - kind
                              - name
                            properties:
                              apiVersion:
                                description: Its API version.
                                maxLength: 317
                                type: string
                              kind:
                                description: Its kind.
                                maxLength: 63
                                type: string
                              namespace:
                                description: Its namespace, if it has one.
                                maxLength: 63
                                type: string
                              name:
                                description: Its name.
                                maxLength: 512
                                type: string
                          changes:
                            description: How it changes.
                            maxItems: 100
                            type: array
                            items:
                              description: One field that changes.
                              type: object
                              required:
                                - path
                              properties:
                                path:
                                  description: "The way to it: field names, positions, and {key, is} for a named item of a list."
                                  x-kubernetes-preserve-unknown-fields: true
                                from:
                                  description: Its value before. Left out where it is added.
                                  x-kubernetes-preserve-unknown-fields: true
                                to:
                                  description: Its value after. Left out where it is removed.
                                  x-kubernetes-preserve-unknown-fields: true
                    syncedAt:
                      description: When the change was first seen in the cluster.
                      maxLength: 35
                      format: date-time
                      type: string
                    healthySince:
                      description: Since when no fault has been seen.
                      maxLength: 35
                      format: date-time
                      type: string
                actionRequest:
                  description: The ActionRequest that the card filed last.
                  maxLength: 253
                  pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                  type: string
                finishedAt:
                  description: When the card ended or blocked.
                  maxLength: 35
                  format: date-time
                  type: string
              default:
                observedGeneration: -1
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: platformagents.deckhand.dev
  annotations:
    helm.sh/resource-policy: keep
    argocd.argoproj.io/sync-options: Delete=false,Prune=false
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  group: deckhand.dev
  scope: Namespaced
  names:
    kind: PlatformAgent
    plural: platformagents
    singular: platformagent
    shortNames:
      - pagent
    categories:
      - deckhand
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - name: Ready
          type: string
          jsonPath: .status.conditions[?(@.type=="Ready")].status
        - name: Reason
          type: string
          jsonPath: .status.conditions[?(@.type=="Ready")].reason
        - name: Paused
          type: boolean
          jsonPath: .spec.paused
        - name: Age
          type: date
          jsonPath: .metadata.creationTimestamp
      schema:
        openAPIV3Schema:
          type: object
          description: The settings of a Deckhand install, and the agent that owns fleet work and the write path.
          required:
            - spec
          x-kubernetes-validations:
            - rule: self.metadata.name == 'deckhand'
              message: an install has one PlatformAgent, named deckhand
          properties:
            apiVersion:
              type: string
            kind:
              type: string
            metadata:
              type: object
            spec:
              description: The install's settings. An edit takes effect without a restart.
              type: object
              properties:
                paused:
                  description: Stops all automatic work and all writes. People's questions are still answered.
                  type: boolean
                model:
                  description: The model that reasons over the evidence. Left out, code alone answers.
                  type: object
                  required:
                    - url
                    - name
                  properties:
                    url:
                      description: The base URL of an OpenAI-compatible server, such as https://api.openai.com/v1.
                      maxLength: 2048
                      pattern: ^https?://[^\s]+$
                      type: string
                    name:
                      description: The name that the server knows the model by.
                      maxLength: 200
                      minLength: 1
                      type: string
                    apiKey:
                      description: Its key, sent as a bearer token. The Secret is in Deckhand's namespace and has the label
                        deckhand.dev/credential=true.
                      type: object
                      required:
                        - name
                        - key
                      properties:
                        name:
                          description: The name of the Secret.
                          maxLength: 253
                          pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                          type: string
                        key:
                          description: The key in the Secret.
                          maxLength: 253
                          minLength: 1
                          type: string
                    caBundle:
                      description: The CA of the server's certificate, as PEM, if it is not a public one.
                      maxLength: 65536
                      type: string
                    maxReplyTokens:
                      description: The most tokens in one reply, reasoning included. Default 4096.
                      minimum: 16
                      maximum: 128000
                      type: integer
                    maxTokensField:
                      type: string
                      description: "The field that carries maxReplyTokens. Default: max_tokens, until the server asks for the other."
                      enum:
                        - max_tokens
                        - max_completion_tokens
                      maxLength: 21
                    contextTokens:
                      description: The server's context size. Old tool results are dropped to fit it. Default 32768.
                      minimum: 2048
                      maximum: 1000000
                      type: integer
                    timeoutSeconds:
                      description: How long one reply may take. Default 120.
                      minimum: 1
                      maximum: 280
                      type: integer
                    price:
                      description: What a million tokens cost, in your own currency. With it, usage is also given as money.
                      type: object
                      required:
                        - input
                        - output
                      properties:
                        input:
                          description: Tokens sent.
                          minimum: 0
                          maximum: 1000000
                          type: number
                        output:
                          description: Tokens received.
                          minimum: 0
                          maximum: 1000000
                          type: number
                    fallback:
                      description: The model to ask when the first does not answer.
                      type: object
                      required:
                        - url
                        - name
                      properties:
                        url:
                          description: The base URL of an OpenAI-compatible server, such as https://api.openai.com/v1.
                          maxLength: 2048
                          pattern: ^https?://[^\s]+$
                          type: string
                        name:
                          description: The name that the server knows the model by.
                          maxLength: 200
                          minLength: 1
                          type: string
                        apiKey:
                          description: Its key, sent as a bearer token. The Secret is in Deckhand's namespace and has the label
                            deckhand.dev/credential=true.
                          type: object
                          required:
                            - name
                            - key
                          properties:
                            name:
                              description: The name of the Secret.
                              maxLength: 253
                              pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                              type: string
                            key:
                              description: The key in the Secret.
                              maxLength: 253
                              minLength: 1
                              type: string
                        caBundle:
                          description: The CA of the server's certificate, as PEM, if it is not a public one.
                          maxLength: 65536
                          type: string
                        maxReplyTokens:
                          description: The most tokens in one reply, reasoning included. Default 4096.
                          minimum: 16
                          maximum: 128000
                          type: integer
                        maxTokensField:
                          type: string
                          description: "The field that carries maxReplyTokens. Default: max_tokens, until the server asks for the other."
                          enum:
                            - max_tokens
                            - max_completion_tokens
                          maxLength: 21
                        contextTokens:
                          description: The server's context size. Old tool results are dropped to fit it. Default 32768.
                          minimum: 2048
                          maximum: 1000000
                          type: integer
                        timeoutSeconds:
                          description: How long one reply may take. Default 120.
                          minimum: 1
                          maximum: 280
                          type: integer
                        price:
                          description: What a million tokens cost, in your own currency. With it, usage is also given as money.
                          type: object
                          required:
                            - input
                            - output
                          properties:
                            input:
                              description: Tokens sent.
                              minimum: 0
                              maximum: 1000000
                              type: number
                            output:
                              description: Tokens received.
                              minimum: 0
                              maximum: 1000000
                              type: number
                    budget:
                      description: Limits on tokens sent and received, over both models. Past one, code alone answers.
                      type: object
                      properties:
                        tokensPerCard:
                          description: For one card. Default 100000.
                          minimum: 0
                          maximum: 9007199254740991
                          type: integer
                        tokensPerDay:
                          description: For all cards in a UTC day. Default 2000000.
                          minimum: 0
                          maximum: 9007199254740991
                          type: integer
                        percentForPeople:
                          description: The share of the day that alerts and schedules cannot use. Default 25.
                          minimum: 0
                          maximum: 100
                          type: integer
                mcpServers:
                  description: The MCP servers whose tools the broker relays to a model.
                  maxItems: 20
                  type: array
                  items:
                    description: An MCP server, over streamable HTTP.
                    x-kubernetes-validations:
                      - rule: self.type in ['GKE', 'DeveloperKnowledge'] || (has(self.url) && has(self.tools))
                        message: url and tools are required for this type
                      - rule: (self.type == 'Cluster') == has(self.clusterArgument)
                        message: the type Cluster, and no other, needs clusterArgument
                    type: object
                    required:
                      - name
                      - type
                    properties:
                      name:
                        description: Profiles name its tools as NAME/TOOL.
                        maxLength: 24
                        pattern: ^[a-z][a-z0-9-]*$
                        type: string
                      type:
                        type: string
                        description: What it knows. GKE and Cluster servers read clusters, so each call is pinned to the card's own.
                        enum:
                          - GKE
                          - DeveloperKnowledge
                          - WebSearch
                          - Knowledge
                          - Cluster
                        maxLength: 18
                      url:
                        description: "Its endpoint. Left out for GKE or DeveloperKnowledge: Google's, as the manager's identity."
                        maxLength: 2048
                        pattern: ^https?://[^\s]+$
                        type: string
                      token:
                        description: Its credential. The Secret is in Deckhand's namespace and has the label deckhand.dev/credential=true.
                        type: object
                        required:
                          - name
                          - key
                        properties:
                          name:
                            description: The name of the Secret.
                            maxLength: 253
                            pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                            type: string
                          key:
                            description: The key in the Secret.
                            maxLength: 253
                            minLength: 1
                            type: string
                      header:
                        description: "The header that carries the token as it is. Default: Authorization, as a bearer token."
                        maxLength: 64
                        pattern: ^[A-Za-z][A-Za-z0-9-]*$
                        type: string
                      caBundle:
                        description: The CA of the server's certificate, as PEM, if it is not a public one.
                        maxLength: 65536
                        type: string
                      tools:
                        description: The tools that you know only to read. No other is relayed. GKE and DeveloperKnowledge have a default.
                        maxItems: 100
                        type: array
                        items:
                          description: A tool.
                          maxLength: 128
                          minLength: 1
                          type: string
                      clusterArgument:
                        description: "For the type Cluster: the argument that is set to the ClusterAgent's name."
                        maxLength: 64
                        minLength: 1
                        type: string
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys:
                    - name
                scope:
                  description: "Turns on the discovery of GKE clusters: those of the project that Deckhand runs in, and of what is named
                    here."
                  type: object
                  properties:
                    projects:
                      description: More projects.
                      maxItems: 1000
                      type: array
                      items:
                        description: A project's ID.
                        maxLength: 100
                        pattern: ^([a-z0-9][-a-z0-9.]*:)?[a-z][-a-z0-9]*$
                        type: string
                    folders:
                      description: Folders, with every project under them.
                      maxItems: 100
                      type: array
                      items:
                        description: Its number in quotes, or folders/NUMBER.
                        maxLength: 40
                        pattern: ^(folders/)?[0-9]+$
                        type: string
                    organizations:
                      description: Organizations, with every project in them.
                      maxItems: 10
                      type: array
                      items:
                        description: Its number in quotes, or organizations/NUMBER.
                        maxLength: 40
                        pattern: ^(organizations/)?[0-9]+$
                        type: string
                    exclude:
                      description: What gets no discovered agent. One that it has is removed at once.
                      type: object
                      properties:
                        projects:
                          description: Whole projects.
                          maxItems: 1000
                          type: array
                          items:
                            description: A project's ID.
                            maxLength: 100
                            pattern: ^([a-z0-9][-a-z0-9.]*:)?[a-z][-a-z0-9]*$
                            type: string
                        clusters:
                          description: Single clusters.
                          maxItems: 1000
                          type: array
                          items:
                            description: A cluster.
                            type: object
                            required:
                              - project
                              - location
                              - cluster
                            properties:
                              project:
                                description: The project's ID, not its number.
                                maxLength: 100
                                pattern: ^([a-z0-9][-a-z0-9.]*:)?[a-z][-a-z0-9]*$
                                type: string
                              location:
                                description: The region or zone.
                                maxLength: 63
                                pattern: ^[a-z][-a-z0-9]*$
                                type: string
                              cluster:
                                description: The cluster's name.
                                maxLength: 63
                                pattern: ^[a-z][-a-z0-9]*$
                                type: string
                    agents:
                      description: "Settings for discovered agents. Each entry that matches applies: a later value wins, but patterns to
                        redact add up."
                      maxItems: 50
                      type: array
                      items:
                        description: Some clusters, and their settings.
                        type: object
                        properties:
                          selector:
                            description: "Over the cluster's GKE labels, and deckhand.dev/project, deckhand.dev/location and deckhand.dev/cluster.
                              Default: all."
                            type: object
                            properties:
                              matchLabels:
                                type: object
                                description: Labels that it must have.
                                additionalProperties:
                                  description: The value.
                                  maxLength: 100
                                  type: string
                                maxProperties: 20
                              matchExpressions:
                                description: Requirements that it must meet.
                                maxItems: 20
                                type: array
                                items:
                                  description: One requirement.
                                  type: object
                                  required:
                                    - key
                                    - operator
                                  properties:
                                    key:
                                      description: The label's key.
                                      maxLength: 317
                                      type: string
                                    operator:
                                      type: string
                                      description: How the label relates to the values.
                                      enum:
                                        - In
                                        - NotIn
                                        - Exists
                                        - DoesNotExist
                                      maxLength: 12
                                    values:
                                      description: For In and NotIn.
                                      maxItems: 100
                                      type: array
                                      items:
                                        description: A value.
                                        maxLength: 100
                                        type: string
                          namespaces:
                            description: "The only namespaces that it may read. Default: all."
                            maxItems: 200
                            type: array
                            items:
                              description: A namespace.
                              maxLength: 63
                              pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                              type: string
                          instructions:
                            description: What a model should know about this cluster.
                            maxLength: 4000
                            type: string
                          privacy:
                            description: What may leave the cluster.
                            type: object
                            properties:
                              logs:
                                description: Whether container logs may be read. Default true.
                                type: boolean
                              model:
                                description: Whether anything from this cluster may be sent to a model. Default true.
                                type: boolean
                              redact:
                                description: More text to redact, besides the built-in patterns.
                                maxItems: 50
                                type: array
                                items:
                                  description: An RE2 expression.
                                  maxLength: 500
                                  minLength: 1
                                  type: string
                chat:
                  description: Where people ask, and who may.
                  type: object
                  properties:
                    slack:
                      description: A Slack app in Socket Mode.
                      type: object
                      required:
                        - botTokenRef
                        - appTokenRef
                      properties:
                        botTokenRef:
                          description: Its bot token, which starts with xoxb-. The Secret is in Deckhand's namespace and has the label
                            deckhand.dev/credential=true.
                          type: object
                          required:
                            - name
                            - key
                          properties:
                            name:
                              description: The name of the Secret.
                              maxLength: 253
                              pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                              type: string
                            key:
                              description: The key in the Secret.
                              maxLength: 253
                              minLength: 1
                              type: string
                        appTokenRef:
                          description: Its app-level token, which starts with xapp- and has the scope connections:write. The Secret is in
                            Deckhand's namespace and has the label deckhand.dev/credential=true.
                          type: object
                          required:
                            - name
                            - key
                          properties:
                            name:
                              description: The name of the Secret.
                              maxLength: 253
                              pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                              type: string
                            key:
                              description: The key in the Secret.
                              maxLength: 253
                              minLength: 1
                              type: string
                        apiUrl:
                          description: The Web API, as for GovSlack. Default https://slack.com/api/.
                          maxLength: 2048
                          pattern: ^https?://[^\s]+$
                          type: string
                    googleChat:
                      description: A Google Chat app that is reached through Pub/Sub, with the manager's Google identity.
                      type: object
                      required:
                        - subscription
                      properties:
                        subscription:
                          description: The pull subscription, as projects/PROJECT/subscriptions/NAME.
                          maxLength: 400
                          pattern: ^projects/[^/\s]+/subscriptions/[^/\s]+$
                          type: string
                    access:
                      description: Who is served. An empty list admits no one.
                      maxItems: 100
                      type: array
                      items:
                        description: Some people, and what their cards may reach.
                        type: object
                        properties:
                          users:
                            description: The people.
                            maxItems: 500
                            type: array
                            items:
                              description: A Slack member's ID, such as U0123ABCD, or a Google account's address.
                              maxLength: 254
                              pattern: ^([UW][A-Z0-9]+|[A-Za-z0-9._%+'-]+@[A-Za-z0-9.-]+)$
                              type: string
                          groups:
                            description: Groups whose members count too.
                            maxItems: 20
                            type: array
                            items:
                              description: A Slack user group's ID, such as S0123ABCD, or a Google Group's address.
                              maxLength: 254
                              pattern: ^(S[A-Z0-9]+|[A-Za-z0-9._%+'-]+@[A-Za-z0-9.-]+)$
                              type: string
                          clusters:
                            description: "The ClusterAgents it may use. Left out: all."
                            maxItems: 500
                            type: array
                            items:
                              description: A ClusterAgent.
                              maxLength: 253
                              pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                              type: string
                          namespaces:
                            description: "The namespaces it may read. Left out: all."
                            maxItems: 200
                            type: array
                            items:
                              description: A namespace.
                              maxLength: 63
                              pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                              type: string
                          propose:
                            description: Whether it may propose a change. Default false.
                            type: boolean
                          approve:
                            description: Whether they may approve or deny a live operation. Default false.
                            type: boolean
                    contact:
                      description: 'Whom a refused person is told to ask, such as "the platform team in #platform".'
                      maxLength: 200
                      type: string
                    messagesPerMinute:
                      description: How many one person may send. Default 10.
                      minimum: 1
                      maximum: 10000
                      type: integer
                    reportChannel:
                      description: "Where scheduled reports are posted. Default: nowhere. A Slack channel's ID, such as C0123ABCD, or a Google
                        Chat space, such as spaces/AAAA1234."
                      maxLength: 128
                      pattern: ^([CGD][A-Z0-9]+|spaces/[A-Za-z0-9_-]+)$
                      type: string
                alerts:
                  description: How faults become alerts and cards without anyone asking.
                  type: object
                  properties:
                    events:
                      description: Whether each cluster's warning events are triaged. Default true.
                      type: boolean
                    waitSeconds:
                      description: How long a fault must last before it is an alert. Default 120.
                      minimum: 1
                      maximum: 3600
                      type: integer
                    stallWatchMinutes:
                      description: How often each cluster is searched for stalls; 0 for never. Default 30.
                      minimum: 0
                      maximum: 10080
                      type: integer
                    dailyLimit:
                      description: Alerts that are not critical, for each channel and UTC day. Default 20.
                      minimum: 0
                      maximum: 1000
                      type: integer
                    criticalDailyLimit:
                      description: The separate allowance for critical alerts. Default 20.
                      minimum: 0
                      maximum: 1000
                      type: integer
                    channel:
                      description: "Where alerts go that no route takes. Default: nowhere, and the cards still appear. A Slack channel's ID,
                        such as C0123ABCD, or a Google Chat space, such as spaces/AAAA1234."
                      maxLength: 128
                      pattern: ^([CGD][A-Z0-9]+|spaces/[A-Za-z0-9_-]+)$
                      type: string
                    routes:
                      description: The first that matches takes the alert.
                      maxItems: 100
                      type: array
                      items:
                        description: A channel for some alerts.
                        type: object
                        required:
                          - channel
                        properties:
                          clusters:
                            description: "The ClusterAgents that it is for. Default: all."
                            maxItems: 500
                            type: array
                            items:
                              description: A ClusterAgent.
                              maxLength: 253
                              pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                              type: string
                          namespaces:
                            description: "The namespaces that it is for, and all that its cards may read. Default: all."
                            maxItems: 200
                            type: array
                            items:
                              description: A namespace.
                              maxLength: 63
                              pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                              type: string
                          channel:
                            description: Where they go. A Slack channel's ID, such as C0123ABCD, or a Google Chat space, such as spaces/AAAA1234.
                            maxLength: 128
                            pattern: ^([CGD][A-Z0-9]+|spaces/[A-Za-z0-9_-]+)$
                            type: string
                    alertmanager:
                      description: Takes webhooks at /webhooks/alertmanager on port 8080.
                      type: object
                      required:
                        - tokenRef
                      properties:
                        tokenRef:
                          description: The bearer token that Alertmanager sends. The Secret is in Deckhand's namespace and has the label
                            deckhand.dev/credential=true.
                          type: object
                          required:
                            - name
                            - key
                          properties:
                            name:
                              description: The name of the Secret.
                              maxLength: 253
                              pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                              type: string
                            key:
                              description: The key in the Secret.
                              maxLength: 253
                              minLength: 1
                              type: string
                        clusterLabel:
                          description: The label that names the cluster. Default cluster.
                          maxLength: 128
                          minLength: 1
                          type: string
                        clusters:
                          type: object
                          description: The ClusterAgent for each value of that label, where the two differ.
                          additionalProperties:
                            description: A ClusterAgent.
                            maxLength: 253
                            pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                            type: string
                          maxProperties: 500
                        defaultCluster:
                          description: "The ClusterAgent for an alert without that label. Default: the only one, or that of the cluster that
                            Deckhand runs in."
                          maxLength: 253
                          pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                          type: string
                        namespaceLabel:
                          description: The label that names the namespace. Default namespace.
                          maxLength: 128
                          minLength: 1
                          type: string
                        workloadLabels:
                          description: Labels that name the workload, tried in order before those of kube-state-metrics.
                          maxItems: 20
                          type: array
                          items:
                            description: A label, such as app.
                            maxLength: 128
                            minLength: 1
                            type: string
                operations:
                  description: "Live operations. Each one still needs a person's approval. Default: none."
                  type: object
                  properties:
                    allow:
                      description: Where they may be asked for.
                      maxItems: 500
                      type: array
                      items:
                        description: What may be done on one cluster, and with which credential. None is the ClusterAgent's own.
                        type: object
                        required:
                          - cluster
                          - actions
                        properties:
                          cluster:
                            description: The ClusterAgent.
                            maxLength: 253
                            pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                            type: string
                          actions:
                            description: The actions that may be asked for.
                            maxItems: 7
                            type: array
                            items:
                              type: string
                              description: An action.
                              enum:
                                - restart
                                - scale
                                - rollback
                                - delete-pod
                                - scale-node-pool
                                - stop-cluster
                                - start-cluster
                              maxLength: 15
                          namespaces:
                            description: "The only namespaces to act in. Default: all."
                            maxItems: 200
                            type: array
                            items:
                              description: A namespace.
                              maxLength: 63
                              pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                              type: string
                          kubeconfig:
                            description: "For workloads and pods: a kubeconfig that may change them. The Secret is in Deckhand's namespace and has
                              the label deckhand.dev/credential=true."
                            type: object
                            required:
                              - name
                              - key
                            properties:
                              name:
                                description: The name of the Secret.
                                maxLength: 253
                                pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                                type: string
                              key:
                                description: The key in the Secret.
                                maxLength: 253
                                minLength: 1
                                type: string
                          googleServiceAccount:
                            description: "For GKE node pools: the service account to impersonate."
                            maxLength: 254
                            pattern: ^[^@/\s]+@[^@/\s]+$
                            type: string
                          azureClientId:
                            description: "For AKS node pools and clusters: the client ID of the identity to use."
                            maxLength: 36
                            type: string
                    approvalSeconds:
                      description: How long a request stays valid. Default 3600.
                      minimum: 1
                      maximum: 86400
                      type: integer
                    verifySeconds:
                      description: How long a change may take to work before it has failed. Default 600.
                      minimum: 1
                      maximum: 86400
                      type: integer
                gitops:
                  description: The GitOps repositories, which are searched, and where fixes are proposed.
                  type: object
                  required:
                    - github
                    - repositories
                  properties:
                    github:
                      description: How to reach GitHub.
                      x-kubernetes-validations:
                        - rule: "[has(self.app), has(self.tokenSecretRef)].filter(given, given).size() == 1"
                          message: set exactly one of app, tokenSecretRef
                      type: object
                      properties:
                        apiUrl:
                          description: "For GitHub Enterprise, such as https://git.example.com/api/v3. Default: github.com."
                          maxLength: 2048
                          pattern: ^https?://[^\s]+$
                          type: string
                        caBundle:
                          description: The CA of the server's certificate, as PEM, if it is not a public one.
                          maxLength: 65536
                          type: string
                        app:
                          description: A GitHub App. Each token that is minted for it reaches one repository and lasts an hour.
                          x-kubernetes-validations:
                            - rule: "[has(self.kmsKeyVersion), has(self.privateKeySecretRef)].filter(given, given).size() == 1"
                              message: set exactly one of kmsKeyVersion, privateKeySecretRef
                          type: object
                          required:
                            - id
                          properties:
                            id:
                              description: The App's ID.
                              minimum: 1
                              maximum: 9007199254740991
                              type: integer
                            kmsKeyVersion:
                              description: The Cloud KMS key version that holds the App's private key.
                              maxLength: 500
                              pattern: ^projects/[\w.:-]+/locations/[\w-]+/keyRings/[\w-]+/cryptoKeys/[\w-]+/cryptoKeyVersions/[0-9]+$
                              type: string
                            privateKeySecretRef:
                              description: The App's private key, as PEM. The Secret is in Deckhand's namespace and has the label
                                deckhand.dev/credential=true.
                              type: object
                              required:
                                - name
                                - key
                              properties:
                                name:
                                  description: The name of the Secret.
                                  maxLength: 253
                                  pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                                  type: string
                                key:
                                  description: The key in the Secret.
                                  maxLength: 253
                                  minLength: 1
                                  type: string
                        tokenSecretRef:
                          description: A personal access token, for trying it out. The Secret is in Deckhand's namespace and has the label
                            deckhand.dev/credential=true.
                          type: object
                          required:
                            - name
                            - key
                          properties:
                            name:
                              description: The name of the Secret.
                              maxLength: 253
                              pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                              type: string
                            key:
                              description: The key in the Secret.
                              maxLength: 253
                              minLength: 1
                              type: string
                    repositories:
                      description: The repositories.
                      maxItems: 20
                      type: array
                      items:
                        description: A GitOps repository.
                        type: object
                        required:
                          - name
                        properties:
                          name:
                            description: Its name on GitHub. As OWNER/NAME.
                            maxLength: 140
                            pattern: ^[A-Za-z0-9][A-Za-z0-9_-]*/[.]?[A-Za-z0-9_-][A-Za-z0-9._-]*$
                            type: string
                          branch:
                            description: "The branch that the clusters follow. Default: its default branch."
                            maxLength: 255
                            minLength: 1
                            type: string
                          paths:
                            description: "The only folders and files that a pull request may change. Default: all."
                            maxItems: 100
                            type: array
                            items:
                              description: A path.
                              maxLength: 500
                              minLength: 1
                              type: string
                          readOnly:
                            description: It is searched and rendered, but gets no pull request. Default false.
                            type: boolean
                          clusters:
                            description: What each cluster is given, where no Argo CD, Flux or Config Sync object says so.
                            maxItems: 500
                            type: array
                            items:
                              description: One folder that is applied to one cluster.
                              type: object
                              required:
                                - name
                                - path
                              properties:
                                name:
                                  description: The ClusterAgent.
                                  maxLength: 253
                                  pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                                  type: string
                                path:
                                  description: A folder of manifests, a kustomization or a chart.
                                  maxLength: 500
                                  minLength: 1
                                  type: string
                                valueFiles:
                                  description: "For a chart: its values files, from the repository's root."
                                  maxItems: 20
                                  type: array
                                  items:
                                    description: A file.
                                    maxLength: 500
                                    minLength: 1
                                    type: string
                          watch:
                            description: Which issues and comments become cards, and what those cards may reach.
                            type: object
                            properties:
                              enabled:
                                description: Whether the repository is watched. Default true.
                                type: boolean
                              label:
                                description: The label of the issues to answer. Default deckhand.
                                maxLength: 50
                                pattern: ^[^,]+$
                                type: string
                              clusters:
                                description: "The ClusterAgents that they may use. Default: all."
                                maxItems: 500
                                type: array
                                items:
                                  description: A ClusterAgent.
                                  maxLength: 253
                                  pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                                  type: string
                              namespaces:
                                description: "The namespaces that they may read. Default: all."
                                maxItems: 200
                                type: array
                                items:
                                  description: A namespace.
                                  maxLength: 63
                                  pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                                  type: string
                              propose:
                                description: Whether they may propose a change. Default true.
                                type: boolean
                              allowPublic:
                                description: Answers even if anyone can read the repository. Default false.
                                type: boolean
                          newClusters:
                            description: How a new cluster is declared. Left out, none is proposed here.
                            x-kubernetes-validations:
                              - rule: "[has(self.format), has(self.template)].filter(given, given).size() == 1"
                                message: set exactly one of format, template
                            type: object
                            required:
                              - path
                            properties:
                              path:
                                description: The folder to declare it in. It may hold {{name}}, {{location}} and {{project}}.
                                maxLength: 500
                                minLength: 1
                                type: string
                              format:
                                type: string
                                description: Declares a GKE Autopilot cluster in one file.
                                enum:
                                  - Terraform
                                  - ConfigConnector
                                maxLength: 15
                              template:
                                description: A folder of the repository to copy instead, filling in the same three placeholders.
                                maxLength: 500
                                minLength: 1
                                type: string
                              project:
                                description: The project, where the request names none.
                                maxLength: 63
                                type: string
                              location:
                                description: The region or zone, where the request names none.
                                maxLength: 63
                                type: string
                    chartRepositories:
                      description: "The Helm repositories that charts may be fetched from, to render them. Default: none."
                      maxItems: 50
                      type: array
                      items:
                        description: A URL.
                        maxLength: 2048
                        pattern: ^https?://[^\s]+$
                        type: string
                    includeLogs:
                      description: Lets log lines appear in pull requests and comments. Default false.
                      type: boolean
                    watchSeconds:
                      description: How often the repositories are asked for issues and comments. Default 600.
                      minimum: 1
                      maximum: 86400
                      type: integer
                    followSeconds:
                      description: How often a pull request, and then its rollout, is looked at. Default 60.
                      minimum: 1
                      maximum: 3600
                      type: integer
                    settleSeconds:
                      description: How long a workload must stay healthy for a fix to have worked. Default 120.
                      minimum: 0
                      maximum: 86400
                      type: integer
                    verifySeconds:
                      description: How long a synced fix has to become healthy. Default 900.
                      minimum: 1
                      maximum: 86400
                      type: integer
                audits:
                  description: What the audits look at, and where they report. CronCards say when they run.
                  type: object
                  properties:
                    includeManagedNamespaces:
                      description: Also audits the provider's namespaces, such as kube-system. Default false.
                      type: boolean
                    ledger:
                      description: Keeps one GitHub issue for each audit, through spec.gitops.github. Left out, cards hold the reports.
                      type: object
                      required:
                        - repository
                      properties:
                        repository:
                          description: Where the issues are. As OWNER/NAME.
                          maxLength: 140
                          pattern: ^[A-Za-z0-9][A-Za-z0-9_-]*/[.]?[A-Za-z0-9_-][A-Za-z0-9._-]*$
                          type: string
                        allowPublic:
                          description: Writes the ledger even if anyone can read the repository. Default false.
                          type: boolean
                        autoRemediate:
                          description: Proposes the fixes of critical findings without being asked. Default false.
                          type: boolean
                sandbox:
                  description: The pods that run cards.
                  type: object
                  properties:
                    runtimeClassName:
                      description: Their RuntimeClass. Default gvisor.
                      maxLength: 253
                      pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                      type: string
                    disabled:
                      description: Runs them on the node's default runtime, with no sandbox. Default false.
                      type: boolean
                    cpuRequest:
                      description: Default 50m.
                      maxLength: 32
                      pattern: ^[0-9]+(\.[0-9]+)?(m|[kMG]|[KMG]i)?$
                      type: string
                    memoryRequest:
                      description: Default 96Mi.
                      maxLength: 32
                      pattern: ^[0-9]+(\.[0-9]+)?(m|[kMG]|[KMG]i)?$
                      type: string
                    memoryLimit:
                      description: Default 1Gi.
                      maxLength: 32
                      pattern: ^[0-9]+(\.[0-9]+)?(m|[kMG]|[KMG]i)?$
                      type: string
                    nodeSelector:
                      type: object
                      description: Labels that their nodes must have, besides the RuntimeClass's.
                      additionalProperties:
                        description: A value.
                        maxLength: 63
                        type: string
                      maxProperties: 20
                    tolerations:
                      description: Taints that they tolerate, besides the RuntimeClass's.
                      maxItems: 20
                      type: array
                      items:
                        description: A toleration, as on a pod.
                        type: object
                        properties:
                          key:
                            description: The taint's key.
                            maxLength: 317
                            type: string
                          operator:
                            type: string
                            description: How the value is compared.
                            enum:
                              - Equal
                              - Exists
                            maxLength: 6
                          value:
                            description: The taint's value.
                            maxLength: 63
                            type: string
                          effect:
                            type: string
                            description: The taint's effect.
                            enum:
                              - NoSchedule
                              - PreferNoSchedule
                              - NoExecute
                            maxLength: 16
                tuning:
                  description: How much runs at once, and for how long.
                  type: object
                  properties:
                    slots:
                      description: Cards that may run at once. One slot is kept for people. Default 6.
                      minimum: 2
                      maximum: 500
                      type: integer
                    warmWorkers:
                      description: Jobs kept started and waiting, so that a card need not wait for a pod. Default 2.
                      minimum: 0
                      maximum: 100
                      type: integer
                    timeoutSeconds:
                      description: How long one attempt may run. Default 600.
                      minimum: 1
                      maximum: 86400
                      type: integer
                    childTimeoutSeconds:
                      description: How long a child may take, from its first start. Default 1800.
                      minimum: 1
                      maximum: 86400
                      type: integer
                    retentionHours:
                      description: How long finished cards that Deckhand filed are kept. Default 168.
                      minimum: 1
                      maximum: 8760
                      type: integer
                    fixRetentionHours:
                      description: The same, for cards that offer a fix. Default 720.
                      minimum: 1
                      maximum: 8760
                      type: integer
            status:
              description: The health of the install, with a condition for each part.
              type: object
              properties:
                observedGeneration:
                  description: The generation of the spec that this status describes.
                  minimum: -1
                  maximum: 9007199254740991
                  type: integer
                conditions:
                  description: The current state, by aspect.
                  maxItems: 24
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys:
                    - type
                  type: array
                  items:
                    description: One aspect of the current state.
                    type: object
                    required:
                      - type
                      - status
                      - reason
                      - message
                      - lastTransitionTime
                    properties:
                      type:
                        description: Which aspect.
                        maxLength: 63
                        type: string
                      status:
                        type: string
                        description: Whether it holds.
                        enum:
                          - "True"
                          - "False"
                          - Unknown
                        maxLength: 7
                      reason:
                        description: Why, as one CamelCase word.
                        maxLength: 128
                        type: string
                      message:
                        description: Why, for people, with the remedy where there is one.
                        maxLength: 2048
                        type: string
                      lastTransitionTime:
                        description: When the status last changed.
                        maxLength: 35
                        format: date-time
                        type: string
                      observedGeneration:
                        description: The generation that this was worked out from.
                        minimum: 0
                        maximum: 9007199254740991
                        type: integer
                projects:
                  description: Discovery's outcome for each project, with those that need attention first.
                  maxItems: 500
                  type: array
                  items:
                    description: What the last sweep made of one project, or of a folder or organization that failed.
                    type: object
                    required:
                      - name
                      - outcome
                    properties:
                      name:
                        description: The project's ID, or the folder or organization.
                        maxLength: 100
                        type: string
                      outcome:
                        type: string
                        description: How it went.
                        enum:
                          - Failed
                          - Partial
                          - Retiring
                          - Kept
                          - Listed
                          - Disabled
                        maxLength: 8
                      clusters:
                        description: How many clusters were found, less those that are excluded.
                        minimum: 0
                        maximum: 9007199254740991
                        type: integer
                      message:
                        description: Why, unless it was listed.
                        maxLength: 400
                        type: string
                usage:
                  description: What models used on the last day that one was asked.
                  type: object
                  required:
                    - day
                    - requests
                    - inputTokens
                    - outputTokens
                    - automaticTokens
                  properties:
                    day:
                      description: The day, in UTC.
                      maxLength: 10
                      type: string
                    requests:
                      description: Requests to a model.
                      minimum: 0
                      maximum: 9007199254740991
                      type: integer
                    inputTokens:
                      description: Tokens sent.
                      minimum: 0
                      maximum: 9007199254740991
                      type: integer
                    outputTokens:
                      description: Tokens received.
                      minimum: 0
                      maximum: 9007199254740991
                      type: integer
                    cost:
                      description: What they cost, where prices are configured.
                      minimum: 0
                      maximum: 9007199254740991
                      type: number
                    automaticTokens:
                      description: The tokens among them that alerts and schedules used.
                      minimum: 0
                      maximum: 9007199254740991
                      type: integer
              default:
                observedGeneration: -1
