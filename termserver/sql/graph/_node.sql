-- `_node_by_id` for a code. Inlined into the queries that call it.
create or replace function _node(release integer, code text)
returns stored_node
language sql stable parallel safe
return _node_by_id(release, _concept_id(release, code));
