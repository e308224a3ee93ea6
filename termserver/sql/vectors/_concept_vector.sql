-- A concept's own vector, or the sum of its terms' vectors. Null where it has none.
create or replace function _concept_vector(space stored_model, concept integer)
returns vector
language plpgsql stable parallel safe as $$
declare
    total vector;
begin
    execute format('select sum(embedding::vector) from (%s) as own', _vectors_of(space))
    into total
    using space.release_id, space.id, array[concept];
    return total;
end
$$;
