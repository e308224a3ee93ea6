-- Copies a model's vectors of a scope into scope_embedding, unless the scope is too large ever to be scanned.
create or replace function _copy_scope_vectors(model stored_model, scope scope_extent)
returns void
language plpgsql as $$
declare
    ids integer[] := _scannable_ids(scope.concept_ids);
begin
    insert into scope_embedding (release_id, scope, model_id, concept_ids, term_ids, embedding)
    select model.release_id, scope.name, model.id, e.concept_ids, e.term_ids, e.embedding
    from _embeddings_of(model.release_id, model.id, ids) e
    where ids is not null;
end
$$;
