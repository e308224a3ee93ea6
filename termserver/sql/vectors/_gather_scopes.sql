-- Copies termvec's vectors of each scope that may be scanned into scope_embedding, unless they are there.
create or replace function _gather_scopes(release integer)
returns void
language plpgsql as $$
begin
    insert into scope_embedding (release_id, scope, model_id, concept_ids, term_ids, embedding)
    select release, s.name, m.id, e.concept_ids, e.term_ids, e.embedding
    from scope_extent s
    join stored_model m on m.release_id = release and m.name = 'termvec'
    cross join _embeddings_of(release, m.id, _scannable_ids(s.concept_ids)) e
    where s.release_id = release
      and not exists (
          select from scope_embedding g where g.release_id = release and g.scope = s.name and g.model_id = m.id)
    order by s.name;
end
$$;
