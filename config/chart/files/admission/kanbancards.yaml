# See templates/admission.yaml for the variables that every policy has.
variables:
  - name: reserved
    expression: variables.changed.filter(field, field in ['parent', 'thread', 'grant', 'handoff', 'depth', 'alert'])
  - name: metadata
    expression: "[dyn(object.metadata), oldObject == null ? dyn({}) : dyn(oldObject.metadata)]"
  # Our labels, annotations and owners, after the request and before it.
  - name: marks
    expression: >-
      variables.metadata.map(each,
      each.?labels.orValue({}).filter(key, key.startsWith('deckhand.dev/')).map(key, 'the label ' + key + '=' + each.labels[key]) +
      each.?annotations.orValue({}).filter(key, key.startsWith('deckhand.dev/')).map(key, 'the annotation ' + key + '=' + each.annotations[key]) +
      each.?ownerReferences.orValue([]).filter(owner, owner.apiVersion.startsWith('deckhand.dev/')).map(owner, 'the owner ' + owner.uid))
  - name: changedMarks
    expression: >-
      variables.marks[1].filter(mark, !(mark in variables.marks[0])) +
      variables.marks[0].filter(mark, !(mark in variables.marks[1]) &&
      !(oldObject == null && mark.matches('^the label deckhand[.]dev/origin=(cli|console|mcp)$')))
validations:
  # The manager takes these for its own record. Whoever may write a status, as the garbage collector may, is trusted with them.
  - expression: >-
      size(variables.changedMarks) == 0 ||
      authorizer.group('deckhand.dev').resource('kanbancards').subresource('status').namespace(request.namespace).check('update').allowed()
    message: only the Deckhand manager may set or change a card's deckhand.dev/ labels, annotations and owners
    messageExpression: "'only the Deckhand manager may set or change ' + variables.changedMarks[0]"
  - expression: size(variables.reserved) == 0
    messageExpression: "'only the Deckhand manager may set spec.' + variables.reserved.join(', spec.')"
  - expression: "!('requester' in variables.changed) || variables.spec.?requester.orValue('') == request.userInfo.username"
    messageExpression: "'spec.requester must be your own user name, ' + request.userInfo.username"
  # An edit runs a card again, perhaps on another target, so it needs the right that filing it did.
  - expression: >-
      variables.changed.all(field, field == 'cancel') ||
      !(variables.spec.?propose.orValue(false) || variables.spec.?grant.?propose.orValue(false)) ||
      authorizer.group('deckhand.dev').resource('kanbancards').namespace(request.namespace).check('propose').allowed()
    message: spec.propose needs the RBAC verb "propose" on kanbancards, which the Role deckhand-proposer gives
  - expression: >-
      variables.changed.all(field, field == 'cancel') || !variables.spec.?editFleet.orValue(false) || ['create', 'delete'].all(verb,
      authorizer.group('deckhand.dev').resource('clusteragents').namespace(request.namespace).check(verb).allowed())
    message: spec.editFleet needs the right to create and delete ClusterAgents, which the Role deckhand-fleet-editor gives
