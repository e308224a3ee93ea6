-- A scope of exactly the allowed concepts whose vectors are in scope_embedding, or null. It is found by its
-- concepts, not its name, so a scope that was narrowed or has been redefined is never mistaken for it.
create or replace function _scope_with_copy(space stored_model, allowed int4multirange, allowed_size integer)
returns text
language plpgsql stable strict parallel safe
set enable_seqscan = off as $$
begin
    return (
        select s.name
        from scope_extent s
        where s.release_id = space.release_id and s.size = allowed_size and s.concept_ids = allowed
          and exists (
              select from scope_embedding e
              where e.release_id = space.release_id and e.scope = s.name and e.model_id = space.id
              offset 0)  -- Under old statistics, a join would read every copy.
        limit 1);
end
$$;
