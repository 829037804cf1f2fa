# Generated from crds/ by `npm run generate`.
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
