# Generated from config/chart by `npm run generate`.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: deckhand.deckhand-system.actionrequests
  labels:
    app.kubernetes.io/name: deckhand
    app.kubernetes.io/instance: deckhand
    app.kubernetes.io/version: 0.1.0
spec:
  failurePolicy: Fail
  matchConstraints:
    matchPolicy: Equivalent
    objectSelector: {}
    namespaceSelector:
      matchLabels:
        kubernetes.io/metadata.name: deckhand-system
    resourceRules:
      - apiGroups:
          - deckhand.dev
        apiVersions:
          - "*"
        resources:
          - actionrequests
        operations:
          - CREATE
          - UPDATE
        scope: Namespaced
  matchConditions:
    - name: not-the-manager
      expression: request.userInfo.username != 'system:serviceaccount:deckhand-system:deckhand'
  variables:
    - name: spec
      expression: "has(object.spec) ? dyn(object.spec) : dyn({})"
    - name: oldSpec
      expression: "oldObject != null && has(oldObject.spec) ? dyn(oldObject.spec) : dyn({})"
    - name: changed
      expression: variables.spec.filter(field, !(field in variables.oldSpec) || variables.oldSpec[field] !=
        variables.spec[field]) + variables.oldSpec.filter(field, !(field in variables.spec))
  validations:
    - expression: request.operation != 'CREATE'
      message: only the Deckhand manager may create an ActionRequest; ask for the change with a card
      reason: Forbidden
    - expression: "!('decision' in variables.changed) ||
        authorizer.group('deckhand.dev').resource('actionrequests').namespace(request.namespace).name(request.name).che\
        ck('approve').allowed()"
      message: spec.decision needs the RBAC verb "approve" on actionrequests, which the Role deckhand-approver gives
      reason: Forbidden
    - expression: "!('decision' in variables.changed) || variables.spec.?decision.?by.orValue('') == request.userInfo.username"
      messageExpression: "'spec.decision.by must be your own user name, ' + request.userInfo.username"
      reason: Forbidden
    - expression: "!('decision' in variables.changed) || oldObject == null || oldObject.?status.?phase.orValue('Pending') ==
        'Pending'"
      messageExpression: "'this request is ' + oldObject.status.phase + ', so it can no longer be decided'"
      reason: Forbidden
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: deckhand.deckhand-system.croncards
  labels:
    app.kubernetes.io/name: deckhand
    app.kubernetes.io/instance: deckhand
    app.kubernetes.io/version: 0.1.0
spec:
  failurePolicy: Fail
  matchConstraints:
    matchPolicy: Equivalent
    objectSelector: {}
    namespaceSelector:
      matchLabels:
        kubernetes.io/metadata.name: deckhand-system
    resourceRules:
      - apiGroups:
          - deckhand.dev
        apiVersions:
          - "*"
        resources:
          - croncards
        operations:
          - CREATE
          - UPDATE
        scope: Namespaced
  matchConditions:
    - name: not-the-manager
      expression: request.userInfo.username != 'system:serviceaccount:deckhand-system:deckhand'
  variables:
    - name: spec
      expression: "has(object.spec) ? dyn(object.spec) : dyn({})"
    - name: oldSpec
      expression: "oldObject != null && has(oldObject.spec) ? dyn(oldObject.spec) : dyn({})"
    - name: changed
      expression: variables.spec.filter(field, !(field in variables.oldSpec) || variables.oldSpec[field] !=
        variables.spec[field]) + variables.oldSpec.filter(field, !(field in variables.spec))
    - expression: variables.spec.cardTemplate.spec
      name: card
    - expression: variables.card.filter(field, field in ['parent', 'thread', 'grant'])
      name: reserved
  validations:
    - expression: size(variables.reserved) == 0
      messageExpression: "'only the Deckhand manager may set a card\\'s spec.' + variables.reserved.join(', spec.')"
      reason: Forbidden
    - expression: "!variables.card.?propose.orValue(false) || size(variables.changed) == 0 || (variables.changed ==
        ['suspend'] && variables.spec.?suspend.orValue(false)) ||
        authorizer.group('deckhand.dev').resource('kanbancards').namespace(request.namespace).check('propose').allowed(\
        )"
      message: a template with propose needs the RBAC verb "propose" on kanbancards, which the Role deckhand-proposer gives
      reason: Forbidden
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: deckhand.deckhand-system.kanbancards
  labels:
    app.kubernetes.io/name: deckhand
    app.kubernetes.io/instance: deckhand
    app.kubernetes.io/version: 0.1.0
spec:
  failurePolicy: Fail
  matchConstraints:
    matchPolicy: Equivalent
    objectSelector: {}
    namespaceSelector:
      matchLabels:
        kubernetes.io/metadata.name: deckhand-system
    resourceRules:
      - apiGroups:
          - deckhand.dev
        apiVersions:
          - "*"
        resources:
          - kanbancards
        operations:
          - CREATE
          - UPDATE
        scope: Namespaced
  matchConditions:
    - name: not-the-manager
      expression: request.userInfo.username != 'system:serviceaccount:deckhand-system:deckhand'
  variables:
    - name: spec
      expression: "has(object.spec) ? dyn(object.spec) : dyn({})"
    - name: oldSpec
      expression: "oldObject != null && has(oldObject.spec) ? dyn(oldObject.spec) : dyn({})"
    - name: changed
      expression: variables.spec.filter(field, !(field in variables.oldSpec) || variables.oldSpec[field] !=
        variables.spec[field]) + variables.oldSpec.filter(field, !(field in variables.spec))
    - expression: variables.changed.filter(field, field in ['parent', 'thread', 'grant', 'handoff', 'depth', 'alert'])
      name: reserved
    - expression: "[dyn(object.metadata), oldObject == null ? dyn({}) : dyn(oldObject.metadata)]"
      name: metadata
    - expression: variables.metadata.map(each, each.?labels.orValue({}).filter(key, key.startsWith('deckhand.dev/')).map(key,
        'the label ' + key + '=' + each.labels[key]) + each.?annotations.orValue({}).filter(key,
        key.startsWith('deckhand.dev/')).map(key, 'the annotation ' + key + '=' + each.annotations[key]) +
        each.?ownerReferences.orValue([]).filter(owner, owner.apiVersion.startsWith('deckhand.dev/')).map(owner, 'the
        owner ' + owner.uid))
      name: marks
    - expression: variables.marks[1].filter(mark, !(mark in variables.marks[0])) + variables.marks[0].filter(mark, !(mark in
        variables.marks[1]) && !(oldObject == null && mark.matches('^the label
        deckhand[.]dev/origin=(cli|console|mcp)$')))
      name: changedMarks
  validations:
    - expression: size(variables.changedMarks) == 0 ||
        authorizer.group('deckhand.dev').resource('kanbancards').subresource('status').namespace(request.namespace).check('update').allowed()
      message: only the Deckhand manager may set or change a card's deckhand.dev/ labels, annotations and owners
      messageExpression: "'only the Deckhand manager may set or change ' + variables.changedMarks[0]"
      reason: Forbidden
    - expression: size(variables.reserved) == 0
      messageExpression: "'only the Deckhand manager may set spec.' + variables.reserved.join(', spec.')"
      reason: Forbidden
    - expression: "!('requester' in variables.changed) || variables.spec.?requester.orValue('') == request.userInfo.username"
      messageExpression: "'spec.requester must be your own user name, ' + request.userInfo.username"
      reason: Forbidden
    - expression: variables.changed.all(field, field == 'cancel') || !(variables.spec.?propose.orValue(false) ||
        variables.spec.?grant.?propose.orValue(false)) ||
        authorizer.group('deckhand.dev').resource('kanbancards').namespace(request.namespace).check('propose').allowed()
      message: spec.propose needs the RBAC verb "propose" on kanbancards, which the Role deckhand-proposer gives
      reason: Forbidden
    - expression: variables.changed.all(field, field == 'cancel') || !variables.spec.?editFleet.orValue(false) || ['create',
        'delete'].all(verb,
        authorizer.group('deckhand.dev').resource('clusteragents').namespace(request.namespace).check(verb).allowed())
      message: spec.editFleet needs the right to create and delete ClusterAgents, which the Role deckhand-fleet-editor gives
      reason: Forbidden
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: deckhand.deckhand-system.actionrequests
  labels:
    app.kubernetes.io/name: deckhand
    app.kubernetes.io/instance: deckhand
    app.kubernetes.io/version: 0.1.0
spec:
  policyName: deckhand.deckhand-system.actionrequests
  validationActions:
    - Deny
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: deckhand.deckhand-system.croncards
  labels:
    app.kubernetes.io/name: deckhand
    app.kubernetes.io/instance: deckhand
    app.kubernetes.io/version: 0.1.0
spec:
  policyName: deckhand.deckhand-system.croncards
  validationActions:
    - Deny
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: deckhand.deckhand-system.kanbancards
  labels:
    app.kubernetes.io/name: deckhand
    app.kubernetes.io/instance: deckhand
    app.kubernetes.io/version: 0.1.0
spec:
  policyName: deckhand.deckhand-system.kanbancards
  validationActions:
    - Deny
