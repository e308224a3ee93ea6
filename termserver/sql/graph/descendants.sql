-- Every kind of a concept, without the concept itself.
create or replace function descendants(code text, terminology text default null)
returns setof _concept_row
language plpgsql stable parallel safe as $$
declare
    release integer := release_id(terminology);
    node stored_node := _node(release, code);
begin
    return query select * from _concepts(release, array_remove(_ids(node.subtree), node.id));
end
$$;
