-- A concept's own vector, or the sum of its terms' vectors. Null where it has none.
create or replace function _concept_vector(space stored_model, concept integer)
returns vector
language plpgsql stable parallel safe as $$
begin
    return (select sum(e.embedding::vector) from _embeddings_of(space.release_id, space.id, array[concept]) e);
end
$$;
