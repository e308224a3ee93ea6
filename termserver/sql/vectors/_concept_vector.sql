-- A concept's own vector, or the sum of its terms' vectors. Null where it has none.
create or replace function _concept_vector(space stored_model, concept integer)
returns vector
language plpgsql stable parallel safe as $$
declare
    total vector;
begin
    execute format(
        'select sum(embedding::vector) from %I where release_id = $1 and model_id = $2 and concept_ids @> array[$3]',
        space.name || '_embedding')
    into total
    using space.release_id, space.id, concept;
    return total;
end
$$;
