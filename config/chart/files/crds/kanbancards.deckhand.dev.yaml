# Generated from crds/ by `npm run generate`.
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
