-- The k concepts nearest to a point that `embed` or `termserver encode` gave. `metric` is 'cosine' or 'l2'.
create or replace function nearest(
    embedding halfvec,
    model_id integer default null,
    k integer default 5,
    within text[] default null,
    leaves boolean default false,
    scope text default null,
    metric text default 'cosine',
    terminology text default null
)
returns setof _match_row
language plpgsql stable rows 5 as $$
declare
    model stored_model;
begin
    if metric is null or metric not in ('cosine', 'l2') then
        raise invalid_parameter_value using message = format('The metric is ''cosine'' or ''l2'', not %L.', metric);
    elsif model_id is null and embedding is not null then
        raise invalid_parameter_value using message =
            'Give the model_id that the embedding was made with: termserver.model_id() is the live one.';
    end if;
    if model_id is null then
        model.release_id := release_id(terminology);
    else
        model := _live_model(model_id);
    end if;
    if terminology is not null and release_id(terminology) <> model.release_id then
        raise invalid_parameter_value using message = format(
            'Model %s belongs to %s, not to %s.', model_id, _release_label(model.release_id), terminology);
    end if;
    return query
    select * from _matches(model.release_id, array(
        select c
        from _map_by_similarity(
            model, null, embedding, _checked_k(k), _restriction(model.release_id, within, leaves, scope), metric
        ) c));
end
$$;
