-- The k concepts nearest to one: by their place in the graph (node2vec), or by their names (another model).
create or replace function similar_concepts(
    code text, k integer default 10, model text default null, terminology text default null
)
returns table (rank integer, concept_code text, concept_name text, hierarchy text, score double precision)
language plpgsql stable rows 10 as $$
declare
    release integer := release_id(terminology);
    concept integer := _concept_id(release, code);
    space stored_model := _space(_model(release, coalesce(model, 'node2vec')));
    point vector := _concept_vector(space, concept);
begin
    if code is null then
        return;
    elsif point is null then
        raise no_data_found using message = format(
            '%s has no %s vector: it is retired, or has nothing to learn one from.', code, space.name);
    end if;
    return query
    select m.rank, m.concept_code, m.concept_name, m.hierarchy, m.score
    from _matches(release, array(
        select c
        from _map_by_similarity(space, null, point, _checked_k(k) + 1, null, 'cosine') c
        where c.concept_id <> concept
        limit k
    )) m
    where m.concept_code is not null;
end
$$;
