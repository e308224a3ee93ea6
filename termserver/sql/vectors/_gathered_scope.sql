-- A scope of exactly the allowed concepts whose vectors are in scope_embedding, or null. It is found by its
-- concepts, not its name, so a scope that was narrowed or has been redefined is never mistaken for it.
create or replace function _gathered_scope(space stored_model, allowed int4multirange, concepts integer)
returns text
language plpgsql stable strict parallel safe
set enable_seqscan = off as $$
begin
    return (
        select s.name
        from scope_extent s
        where s.release_id = space.release_id and s.size = concepts and s.concept_ids = allowed
          and exists (
              select from scope_embedding g
              where g.release_id = space.release_id and g.scope = s.name and g.model_id = space.id)
        limit 1);
end
$$;
